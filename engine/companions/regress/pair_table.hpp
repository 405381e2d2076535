#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/companions/glm/family.hpp"
#include "engine/model/model.hpp"

namespace ergmpi {

/// The rows of a dyadic regression, by unordered pair of actors: one for each direction and period. None is stored.
/// A pair is *plain* if all of its rows are observed zeros, and plain pairs of like actors are visited as one, so a
/// pass takes time in proportion to the ties and the squared number of classes.
class PairTable {
 public:
  struct Recipe {
    std::vector<NamedNetwork> periods;  ///< their actors are matched by label
    std::string formula;
    Family family = Family::binomial;

    void serialize(auto& archive) { archive(periods, formula, family); }
  };

  /// A row that is not an observed zero.
  struct Entry {
    Actor other;
    std::uint32_t slot;  ///< twice the period, plus 1 if the row runs from the other actor
    double value;        ///< NaN if unobserved
  };

  struct Pair {
    Actor one;
    Actor other;
    std::span<const Entry> entries;  ///< by slot; none if it is plain
  };

  /// The classes from `first` up to `last`.
  struct Block {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    void serialize(auto& archive) { archive(first, last); }
  };

  /// Throws an InputError if the formula does not suit the networks.
  explicit PairTable(const Recipe& recipe);

  [[nodiscard]] std::span<const Model> periods() const { return periods_; }
  [[nodiscard]] const std::vector<std::string>& names() const { return periods_.front().names(); }
  [[nodiscard]] const ResponseSummary& response() const { return response_; }
  [[nodiscard]] const DyadClasses& classes() const { return classes_; }
  /// They depend on the data alone, so that sums over them do not depend on the workers.
  [[nodiscard]] std::vector<Block> blocks() const;

  /// How many actors of the second class can have a tie with one actor of the first.
  [[nodiscard]] double partners(std::uint32_t own, std::uint32_t other) const {
    if (!shape_.can_tie(classes_.members(own).front(), classes_.members(other).back())) return 0;
    return static_cast<double>(classes_.members(other).size() - (own == other ? 1 : 0));
  }
  [[nodiscard]] Pair plain_pair(std::uint32_t own, std::uint32_t other) const {
    return {classes_.members(own).front(), classes_.members(other).back(), {}};
  }

  /// Calls `visit(pair)` for each of the actor's pairs that is not plain.
  void visit_listed_pairs(Actor actor, auto visit) const {
    for (std::size_t first = begin_[actor], last = first; first < begin_[actor + 1]; first = last) {
      while (last < begin_[actor + 1] && entries_[last].other == entries_[first].other) ++last;
      visit(Pair{actor, entries_[first].other, std::span(entries_).subspan(first, last - first)});
    }
  }

  /// Calls `visit(response)` for each observed row of the pair, with its covariates in `row`.
  void visit_rows(Pair pair, SparseRow& row, auto visit) const {
    for (std::uint32_t period = 0; period < periods_.size(); ++period) {
      const Actor one = seats_[period][pair.one];
      const Actor other = seats_[period][pair.other];
      if (one == absent || other == absent) continue;
      for (std::uint32_t side = 0; side < (shape_.directed ? 2U : 1U); ++side) {
        const bool listed = !pair.entries.empty() && pair.entries.front().slot == (2 * period) + side;
        const double value = listed ? pair.entries.front().value : 0;
        if (listed) pair.entries = pair.entries.subspan(1);
        if (std::isnan(value)) continue;
        row.clear();
        periods_[period].append_dyad_weights(side == 0 ? shape_.dyad(one, other) : Dyad{other, one}, row);
        visit(value);
      }
    }
  }

 private:
  static constexpr Actor absent = ~Actor{0};

  /// Returns the place among all actors of each actor of each period.
  std::vector<std::vector<Actor>> seat_actors();
  void list_entries(std::span<const NamedNetwork> periods, const std::vector<std::vector<Actor>>& places);

  std::vector<Model> periods_;
  ResponseSummary response_;
  Shape shape_;                            ///< of the actors of all periods
  std::vector<std::vector<Actor>> seats_;  ///< by period: each actor's place in it
  DyadClasses classes_;
  std::vector<std::size_t> begin_;  ///< of each actor's entries
  std::vector<Entry> entries_;
};

}  // namespace ergmpi
