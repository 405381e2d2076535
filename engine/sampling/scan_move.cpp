#include "engine/sampling/scan_move.hpp"

#include <bit>
#include <cmath>
#include <random>
#include <utility>

#include "engine/sampling/scan_rates.hpp"

// A mispredicted branch costs as much as a hundred instructions, so the candidates of a row are found with whole
// words and loops of constant length.

namespace ergmpi {
namespace {

using Word = std::uint64_t;
constexpr std::uint32_t most_words = 64;  // one word has a bit for each

/// `Words` is the length of the graph's rows, or 0 if only the graph knows it.
template <std::uint32_t Words, bool Directed>
class Scan final : public Move {
 public:
  Scan(const ChainState& state, const ScanTally& history, ScanTally& tally)
      : graph_(state.graph()),
        rates_(state, history),
        tally_(tally),
        follows_paths_(closes_paths(state.model())),
        follows_returns_(Directed && state.model().dependence() != Dependence::none),
        row_cost_(rates_.sweep_proposals() / rates_.rows()),
        dart_count_(rates_.mean_darts() + 1e-9),
        darts_(std::size_t{rates_.rows()} * words()) {}

  /// Rows are paid for at their expected cost. Stopping on the true count would favour networks with many ties.
  [[gnu::flatten]] std::uint32_t run(ChainState& state, Random& random, std::uint32_t proposals) override {
    Random local = random;
    if (next_row_ == unstarted) {
      next_row_ = static_cast<Actor>(local.below(rates_.rows()));
      throw_darts(local);
    }
    Counts counts;
    for (credit_ += proposals; credit_ > 0; credit_ -= row_cost_) {
      scan_row(state, local, next_row_, counts);
      ++tally_.rows;
      if (++next_row_ < rates_.rows()) continue;
      next_row_ = 0;
      throw_darts(local);
      reprice(tally_.proposals + counts.total());
    }
    random = local;
    tally_.proposals += counts.total();
    tally_.far_ties += counts.proposed[far][1];
    tally_.near_ties += counts.proposed[near][1];
    tally_.near_weight += counts.proposed[near][0] / rates_.near_scale();
    return counts.accepted;
  }

 private:
  static constexpr Actor unstarted = ~Actor{0};
  enum Surroundings : std::uint8_t { far, near, returned };
  using Row = std::array<Word, Words == 0 ? most_words : Words>;

  struct Counts {
    std::array<std::array<std::uint32_t, 2>, 3> proposed{};  ///< by surroundings, untied then tied
    std::uint32_t accepted = 0;

    [[nodiscard]] std::uint64_t total() const {
      std::uint64_t sum = 0;
      for (const auto& [untied, tied] : proposed) sum += untied + tied;
      return sum;
    }
  };

  [[nodiscard]] std::uint32_t words() const { return Words == 0 ? graph_.row_words() : Words; }
  /// One word of the actor's neighbours in either direction.
  [[nodiscard]] Word around(Actor actor, std::uint32_t word) const {
    return graph_.row(actor)[word] | (Directed ? graph_.row(actor, Side::in)[word] : 0);
  }

  /// A network that has exploded must not make the run take far longer than was asked.
  void reprice(std::uint64_t proposals) {
    const auto sweep = static_cast<double>(proposals - std::exchange(proposals_before_sweep_, proposals));
    if (sweep > (16 * row_cost_ * rates_.rows()) + 1000) row_cost_ = sweep / rates_.rows();
  }

  void throw_darts(Random& random) {
    std::ranges::fill(darts_, 0);
    for (std::uint32_t left = rates_.darts().empty() ? 0 : dart_count_(random); left > 0; --left) {
      const Dyad dyad = rates_.darts().draw(random);
      darts_[(std::size_t{dyad.tail} * words()) + (dyad.head / 64)] |= Word{1} << (dyad.head % 64);
    }
  }

  /// Adds the drawn heads that `middle` makes near. They stay candidates if the tie to it goes.
  void add_candidates_beyond(Actor middle) {
    for (std::uint32_t word = 0; word < words(); ++word) candidates_[word] |= around(middle, word) & drawn_[near][word];
  }

  void draw_candidates(const ChainState& state, Random& random, Actor tail) {
    const std::uint32_t tail_class = state.table().classes().class_of(tail);
    for (std::uint32_t word = 0; word < words(); ++word) {
      drawn_[far][word] = darts_[(std::size_t{tail} * words()) + word];
      if (follows_paths_ && (Directed || word >= tail / 64))
        drawn_[near][word] = rates_.draw_near(tail_class, word, random);
      if (follows_returns_) drawn_[returned][word] = ScanRates::draw_highest(random) & graph_.row(tail, Side::in)[word];
      candidates_[word] = graph_.row(tail)[word] | drawn_[far][word] | drawn_[returned][word];
    }
    if (!follows_paths_) return;
    drawn_[near][tail / 64] &= ~(Word{1} << (tail % 64));
    for (const Actor middle : graph_.neighbours(tail)) add_candidates_beyond(middle);
    if constexpr (Directed) {
      for (const Actor middle : graph_.neighbours(tail, Side::in)) add_candidates_beyond(middle);
    }
  }

  /// Drops the candidates up to this head, and returns a bit for each word that still has any.
  Word keep_candidates_after(Actor head) {
    candidates_[head / 64] &= ~Word{1} << (head % 64);
    return words_with_candidates() & (~Word{0} << (head / 64));
  }
  [[nodiscard]] Word words_with_candidates() const {
    Word occupied = 0;
    for (std::uint32_t word = 0; word < words(); ++word) occupied |= static_cast<Word>(candidates_[word] != 0) << word;
    return occupied;
  }

  /// They do not depend on whether the dyad is tied, so a birth and its reverse see the same.
  [[nodiscard]] std::uint32_t surroundings_of(Dyad dyad) const {
    Word shared = 0;
    if (follows_paths_) {
      for (std::uint32_t word = 0; word < words(); ++word) shared |= around(dyad.tail, word) & around(dyad.head, word);
    }
    const bool is_returned = follows_returns_ && graph_.has(dyad.reversed());
    return std::max(static_cast<std::uint32_t>(shared != 0), returned * static_cast<std::uint32_t>(is_returned));
  }

  void scan_row(ChainState& state, Random& random, Actor tail, Counts& counts) {
    draw_candidates(state, random, tail);
    for (Word occupied = Directed ? words_with_candidates() : keep_candidates_after(tail); occupied != 0;) {
      const auto word = Words == 1 ? 0 : static_cast<std::uint32_t>(std::countr_zero(occupied));
      const auto place = static_cast<std::uint32_t>(std::countr_zero(candidates_[word]));
      const Dyad dyad{tail, (64 * word) + place};
      candidates_[word] &= candidates_[word] - 1;
      occupied &= occupied - static_cast<Word>(candidates_[word] == 0);

      const Word ties = graph_.row(tail)[word] >> place;
      const std::uint32_t surroundings = surroundings_of(dyad);
      if (((ties | (drawn_[surroundings][word] >> place)) & 1) == 0) continue;
      const bool tied = (ties & 1) != 0;
      if (!state.permits(dyad, tied)) continue;
      ++counts.proposed[surroundings][ties & 1];

      const double chance = rates_.chances(state.table().kind_of(dyad))[surroundings];
      const std::array hastings{1 / chance, chance};
      if (!accept(state.weigh(dyad, tied), hastings[ties & 1], random)) continue;
      ++counts.accepted;
      if (tied) {
        state.commit(dyad, true);
        continue;
      }
      state.add(dyad);
      if (!follows_paths_) continue;
      add_candidates_beyond(dyad.head);
      occupied = keep_candidates_after(dyad.head);
    }
  }

  const Graph& graph_;
  ScanRates rates_;
  ScanTally& tally_;
  bool follows_paths_;
  bool follows_returns_;
  double row_cost_;
  double credit_ = 0;
  std::uint64_t proposals_before_sweep_ = 0;
  Actor next_row_ = unstarted;
  std::poisson_distribution<std::uint32_t> dart_count_;
  std::vector<Word> darts_;     ///< this sweep's, as a matrix
  std::array<Row, 3> drawn_{};  ///< the heads that this row proposes if they prove to have those surroundings
  Row candidates_{};
};

template <std::uint32_t Words>
std::unique_ptr<Move> scan_of_rows(const ChainState& state, const ScanTally& history, ScanTally& tally) {
  if (state.graph().shape().directed) return std::make_unique<Scan<Words, true>>(state, history, tally);
  return std::make_unique<Scan<Words, false>>(state, history, tally);
}

}  // namespace

bool suits_scan(const Model& model) {
  const double words = std::ceil(model.shape().actors / 64.0);
  const double mean_degree = 2.0 * static_cast<double>(model.ties().size()) / model.shape().actors;
  // Where only degrees matter, lifted births and deaths move them further.
  if (model.dependence() == Dependence::general && !closes_paths(model)) return false;
  return words <= std::clamp<double>(closes_paths(model) ? 2 * mean_degree : 8 * mean_degree, 8, most_words);
}

std::unique_ptr<Move> scan_move(const ChainState& state, const ScanTally& history, ScanTally& tally) {
  switch (state.graph().row_words()) {
    case 1:
      return scan_of_rows<1>(state, history, tally);
    case 2:
      return scan_of_rows<2>(state, history, tally);
    case 4:
      return scan_of_rows<4>(state, history, tally);
    case 8:
      return scan_of_rows<8>(state, history, tally);
    default:
      return scan_of_rows<0>(state, history, tally);
  }
}

}  // namespace ergmpi
