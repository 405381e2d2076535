#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/model/model.hpp"

namespace ergmpi {

/// Which free dyads are tied, a bit for each.
using Pattern = std::uint64_t;

/// A sample space that is small enough for each of its networks to be a pattern.
struct FreeDyads {
  static constexpr std::size_t most = 62;

  std::vector<Dyad> dyads;
  std::vector<Dyad> fixed_ties;  ///< sorted

  /// Those of the model, or only its unobserved ones. Empty if they are more than `most`.
  static std::optional<FreeDyads> of(const Model& model, bool only_unobserved = false);

  /// Sorted, with the fixed ones.
  [[nodiscard]] std::vector<Dyad> ties(Pattern pattern) const;

  void serialize(auto& archive) { archive(dyads, fixed_ties); }
};

/// Lists the patterns that keep a model's tie count and degree bounds, each differing little from the one before.
class PatternSearch {
 public:
  using Visitor = std::function<void(Pattern)>;

  PatternSearch(const Model& model, const FreeDyads& free);

  /// Visits each way to continue `prefix`, which settles the dyads before `from`, as far as `to`.
  /// Returns false if it gave up after `most_steps`, which only a constrained search does.
  bool extend(Pattern prefix, std::size_t from, std::size_t to, const Visitor& visit,
              std::uint64_t most_steps = ~std::uint64_t{0});

 private:
  /// How many more of some dyads, such as one actor's, may be tied, and how many may be left untied.
  struct Quota {
    std::int64_t untied;
    std::int64_t tied;
  };

  /// Takes one from each of the dyad's quotas, or returns it if `amount` is -1. False if one is overdrawn.
  bool spend(std::size_t dyad, bool tied, int amount);
  void descend(std::size_t dyad, std::size_t to, const Visitor& visit);

  std::vector<Quota> quotas_;
  std::vector<std::vector<std::size_t>> quotas_of_;  ///< by dyad
  Pattern pattern_ = 0;
  std::uint64_t steps_left_ = 0;
};

}  // namespace ergmpi
