#include "engine/terms/partner_tracker.hpp"

#include <algorithm>
#include <array>
#include <type_traits>

#include "engine/terms/common_neighbours.hpp"
#include "engine/terms/partner_counts.hpp"

namespace ergmpi {
namespace {

/// One of the two parts that a tie can play in a two-path. It joins the pair's `end` to the `partner`.
struct Leg {
  Side own;      ///< the side of the end on which the partner is
  Side far;      ///< the side of the pair's other actor on which the partner is
  Side tie;      ///< the side of the end on which the other actor is if the pair is tied
  double pairs;  ///< how many pairs each other actor makes; 0 if the other leg has counted them, or there are none

  [[nodiscard]] Actor end(Dyad dyad) const { return own == Side::out ? dyad.tail : dyad.head; }
  /// The actors that reach the partner as a pair's other actor must.
  [[nodiscard]] Neighbourhood others(Dyad dyad) const {
    return {own == Side::out ? dyad.head : dyad.tail, opposite(far)};
  }
};
using Legs = std::array<Leg, 2>;

Legs legs_of(PathType path) {
  const auto legs = [](Side first, Side second, double first_pairs, double second_pairs) {
    return Legs{{{first, second, Side::out, first_pairs}, {second, first, Side::in, second_pairs}}};
  };
  switch (path) {
    case PathType::first_mode:
      return legs(Side::out, Side::in, 1, 0);
    case PathType::second_mode:
      return legs(Side::out, Side::in, 0, 1);
    case PathType::incoming:
      return legs(Side::in, Side::out, 1, 1);
    case PathType::out_shared:
      return legs(Side::out, Side::out, 2, 0);
    case PathType::in_shared:
      return legs(Side::in, Side::in, 2, 0);
    default:
      return legs(Side::out, Side::in, 1, 1);
  }
}

/// Only two-paths that run one way have counts that are not symmetric, and so two rows for each actor.
std::size_t count_rows(const Legs& legs, const Shape& shape) {
  return std::size_t{shape.actors} * (shape.directed && legs[0].own != legs[0].far ? 2 : 1);
}

/// Every actor's counts, kept up to date.
template <class Store>
class KeptCounts {
 public:
  KeptCounts(const Graph& graph, PathType path)
      : graph_(graph),
        path_(path),
        legs_(legs_of(path)),
        first_in_row_(count_rows(legs_, graph.shape()) - graph.shape().actors),
        store_(count_rows(legs_, graph.shape()), graph.shape().actors) {
    for (Actor actor = 0; actor < graph.shape().actors; ++actor) {
      count_from(actor, legs_[0]);
      if (first_in_row_ != 0) count_from(actor, legs_[1]);
    }
  }

  /// Those that an earlier term keeps, as gwesp may for gwdsp; or null.
  static std::shared_ptr<KeptCounts> find(const Tracking& tracking, PathType path) {
    if (tracking.caches == nullptr) return nullptr;
    for (const std::any& cache : *tracking.caches) {
      const auto* kept = std::any_cast<std::shared_ptr<KeptCounts>>(&cache);
      if (kept != nullptr && &(*kept)->graph_ == &tracking.graph && (*kept)->path_ == path) return *kept;
    }
    return nullptr;
  }

  [[nodiscard]] auto row(Actor end, Side own) const { return store_.row(row_of(end, own)); }

  /// The same counts from the rows of the other actors.
  [[nodiscard]] auto column(Actor end, Side far) const {
    return [this, end, far](Actor other) { return store_.row(row_of(other, far))(end); };
  }

  void before_toggle(Dyad dyad, bool tied) {
    for (const Leg& leg : legs_) {
      if (leg.pairs == 0) continue;
      const Actor end = leg.end(dyad);
      const Neighbourhood others = leg.others(dyad);
      for (const Actor other : graph_.neighbours(others.actor, others.side)) {
        if (other == end) continue;
        store_.add(row_of(end, leg.own), other, tied ? -1 : 1);
        store_.add(row_of(other, leg.far), end, tied ? -1 : 1);
      }
    }
  }

 private:
  [[nodiscard]] std::size_t row_of(Actor actor, Side side) const {
    return side == Side::in ? first_in_row_ + actor : actor;
  }

  void count_from(Actor end, const Leg& leg) {
    const Shape& shape = graph_.shape();
    if (shape.bipartite() && legs_[end < shape.first_mode ? 0 : 1].pairs == 0) return;
    for (const Actor partner : graph_.neighbours(end, leg.own)) {
      for (const Actor other : graph_.neighbours(partner, opposite(leg.far))) {
        if (other != end) store_.add(row_of(end, leg.own), other, 1);
      }
    }
  }

  const Graph& graph_;
  PathType path_;
  Legs legs_;
  std::size_t first_in_row_;
  Store store_;
};

struct NoCounts {};

/// In four parts where the list is long, so that no addition waits for the last.
double sum_over(std::span<const Actor> actors, auto value) {
  std::array<double, 4> sums{};
  std::size_t next = 0;
  for (; actors.size() >= 16 && next + 4 <= actors.size(); next += 4) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < 4; ++k) sums[k] += value(actors[next + k]);
  }
  for (; next < actors.size(); ++next) sums[0] += value(actors[next]);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/// `Self::visit(dyad, tied, step, steps, weight)` reports the counts that a tie raises, singly or as a function of many
/// actors, and the count of its own pair.
template <class Self>
class PartnerTable : public Tracker {
 public:
  [[gnu::flatten]] double score(Dyad dyad, bool tied) final {
    double sum = 0;
    const auto step_score = table_.step_scores_up_to(most_partners(dyad));
    static_cast<Self*>(this)->visit(
        dyad, tied ? 1 : 0, [&](std::uint32_t count, double times) { sum += times * step_score(count); },
        [&](std::span<const Actor> others, auto count, double times) {
          sum += times * sum_over(others, [&](Actor other) { return step_score(count(other)); });
        },
        [&](std::uint32_t count, double times) { sum += times * table_.weight_score(count); });
    return sum;
  }
  [[gnu::flatten]] void add_change(Dyad dyad, bool tied, double sign, double* statistics) final {
    const auto step = [&](std::uint32_t count, double times) { table_.add_step(count, sign * times, statistics); };
    static_cast<Self*>(this)->visit(
        dyad, tied ? 1 : 0, step,
        [&](std::span<const Actor> others, auto count, double times) {
          for (const Actor other : others) step(count(other), times);
        },
        [&](std::uint32_t count, double times) { table_.add_weight(count, sign * times, statistics); });
  }

  const Graph& graph;
  const bool all_pairs;
  const double per_tie;  ///< the untied pairs are all pairs less the tied ones

 private:
  friend Self;
  PartnerTable(const PartnerSum& sum, const Tracking& tracking)
      : graph(tracking.graph),
        all_pairs(sum.pairs != Pairs::tied),
        per_tie(per_tie_of(sum.pairs)),
        table_(sum.weights, tracking.coefficients) {}

  /// Every pair that the dyad affects includes one of its ends.
  [[nodiscard]] std::uint32_t most_partners(Dyad dyad) const {
    if (graph.shape().actors <= 512) return graph.shape().actors;
    return std::max({graph.degree(dyad.tail), graph.degree(dyad.head), graph.degree(dyad.tail, Side::in),
                     graph.degree(dyad.head, Side::in)});
  }
  static double per_tie_of(Pairs pairs) {
    return pairs == Pairs::untied ? -1 : static_cast<double>(pairs == Pairs::tied);
  }

  WeightTable table_;
};

template <class Common, class Counts>
class TwoPathTracker final : public PartnerTable<TwoPathTracker<Common, Counts>> {
 public:
  TwoPathTracker(const PartnerSum& sum, const Tracking& tracking, Common common)
      : PartnerTable<TwoPathTracker>(sum, tracking),
        legs_(legs_of(sum.path)),
        common_(std::move(common)),
        undirected_(!tracking.graph.shape().directed) {
    if constexpr (reads_counts) {
      counts_ = Counts::find(tracking, sum.path);
      keeps_counts_ = counts_ == nullptr;
      if (keeps_counts_) counts_ = std::make_shared<Counts>(tracking.graph, sum.path);
      if (keeps_counts_ && tracking.caches != nullptr) tracking.caches->emplace_back(counts_);
    }
  }

  [[nodiscard]] bool has_state() const override { return keeps_counts_; }
  void before_toggle([[maybe_unused]] Dyad dyad, [[maybe_unused]] bool tied) override {
    if constexpr (reads_counts) {
      if (keeps_counts_) counts_->before_toggle(dyad, tied);
    }
  }

  /// `own` is 1 if the counts include the dyad's own tie.
  void visit(Dyad dyad, std::uint32_t own, auto step, auto steps, auto weight) {
    if (this->all_pairs) visit_all_pairs(dyad, own, step, steps);
    if (this->per_tie == 0) return;
    weight(undirected_ ? visit_triangles(dyad, own, step) : visit_directed_triangles(dyad, own, step), this->per_tie);
  }

 private:
  static constexpr bool reads_counts = !std::is_same_v<Counts, NoCounts>;

  /// A function from the other actor to the count that it has with `end`.
  auto counts_of(Actor end, Side own, [[maybe_unused]] Side far) {
    if constexpr (reads_counts) {
      return counts_->row(end, own);
    } else {
      return [this, end, own, far](Actor other) { return common_.count({end, own}, {other, far}); };
    }
  }

  void visit_all_pairs(Dyad dyad, std::uint32_t own, auto step, auto steps) {
    for (const Leg leg : legs_) {
      if (leg.pairs == 0) continue;
      const Actor end = leg.end(dyad);
      const Neighbourhood others = leg.others(dyad);
      // The end may be among the others. Counting it as 0 and taking that back needs no branch.
      const auto raise = [&](auto count) {
        steps(
            this->graph.neighbours(others.actor, others.side),
            [&](Actor other) { return (count(other) - own) & -static_cast<std::uint32_t>(other != end); }, leg.pairs);
      };
      // Scans and designs try many heads for one tail, so the rows of the tail's neighbours are in the cache.
      if constexpr (std::is_same_v<Counts, KeptCounts<CountMatrix>>) {
        end == dyad.head ? raise(counts_->column(end, leg.far)) : raise(counts_->row(end, leg.own));
      } else {
        raise(counts_of(end, leg.own, leg.far));
      }
      const bool by_same_tie = undirected_ || leg.own == leg.far;
      step(0, -leg.pairs * (by_same_tie ? own : static_cast<std::uint32_t>(this->graph.has(dyad.reversed()))));
    }
  }

  /// Both legs pass through the same actors, which are also the dyad's partners. Returns how many they are.
  std::uint32_t visit_triangles(Dyad dyad, std::uint32_t own, auto step) {
    const auto with_tail = counts_of(dyad.tail, Side::out, Side::out);
    const auto with_head = counts_of(dyad.head, Side::out, Side::out);
    if (reads_counts && with_tail(dyad.head) == 0) return 0;
    std::uint32_t partners = 0;
    common_.for_each({dyad.tail}, {dyad.head}, [&](Actor other) {
      ++partners;
      step(with_tail(other) - own, this->per_tie);
      step(with_head(other) - own, this->per_tie);
    });
    return partners;
  }

  std::uint32_t visit_directed_triangles(Dyad dyad, std::uint32_t own, auto step) {
    for (const Leg leg : legs_) {
      const auto count = counts_of(leg.end(dyad), leg.own, leg.far);
      common_.for_each({leg.end(dyad), leg.tie}, leg.others(dyad),
                       [&](Actor other) { step(count(other) - own, this->per_tie); });
    }
    return counts_of(dyad.tail, legs_[0].own, legs_[0].far)(dyad.head);
  }

  Legs legs_;
  Common common_;
  std::shared_ptr<Counts> counts_;
  bool keeps_counts_ = false;
  bool undirected_;
};

/// Reciprocal partners are the partners in the graph of mutual pairs.
class ReciprocalTracker final : public PartnerTable<ReciprocalTracker> {
 public:
  ReciprocalTracker(const PartnerSum& sum, const Tracking& tracking)
      : PartnerTable(sum, tracking), mutual_(Shape{graph.shape().actors}), common_(mutual_) {
    for (const Dyad tie : graph.ties()) {
      if (tie.tail < tie.head && graph.has(tie.reversed())) mutual_.add(tie);
    }
  }

  [[nodiscard]] bool has_state() const override { return true; }
  void before_toggle(Dyad dyad, bool tied) override {
    if (graph.has(dyad.reversed())) mutual_.toggle(mutual_.shape().dyad(dyad.tail, dyad.head), tied);
  }

  void visit(Dyad dyad, std::uint32_t own, auto step, auto /*steps*/, auto weight) {
    if (per_tie != 0) weight(common_.count({dyad.tail}, {dyad.head}), per_tie);
    if (!graph.has(dyad.reversed())) return;
    for (const auto [end, partner] : {dyad, dyad.reversed()}) {
      for (const Actor other : mutual_.neighbours(partner)) {
        if (other == end) continue;
        const int ties = static_cast<int>(graph.has({end, other})) + static_cast<int>(graph.has({other, end}));
        const double pairs = (all_pairs ? 2 : 0) + (per_tie * ties);
        if (pairs != 0) step(common_.count({end}, {other}) - own, pairs);
      }
    }
  }

 private:
  Graph mutual_;
  CommonByLists common_;
};

enum class Keeping : std::uint8_t { nothing, matrix, tables };

/// Weighs the work of counting for each proposal against that of updating for each accepted one.
Keeping choose_keeping(const PartnerSum& sum, const Tracking& tracking) {
  const Shape& shape = tracking.graph.shape();
  const std::span<const Dyad> ties = tracking.typical_ties;
  const std::uint32_t words = tracking.graph.row_words();
  if ((words != 0 && words <= 4) || ties.empty()) return Keeping::nothing;
  if (KeptCounts<CountMatrix>::find(tracking, sum.path)) return Keeping::matrix;

  const Legs legs = legs_of(sum.path);
  const Graph typical(shape, ties);
  CommonByLists common(typical);
  constexpr std::size_t sample = 512;
  double walked = 0;   // to count the partners of one pair
  double updated = 0;  // counts that one toggle changes
  double read = 0;     // counts that one proposal needs
  double sampled = 0;
  for (std::size_t k = 0; k < ties.size(); k += 1 + (ties.size() / sample), ++sampled) {
    const std::uint32_t shorter =
        std::min(typical.degree(ties[k].tail, Side::out), typical.degree(ties[k].head, Side::in));
    walked += words == 0 ? 2 * shorter : std::min(shorter, words);
    for (const Leg& leg : legs) {
      const Neighbourhood others = leg.others(ties[k]);
      const double reached = leg.pairs == 0 ? 0 : typical.degree(others.actor, others.side);
      updated += reached;
      read += sum.pairs == Pairs::tied ? common.count({leg.end(ties[k]), leg.tie}, others) : reached;
    }
  }
  const auto cells = static_cast<double>(count_rows(legs, shape) * shape.actors);
  const double two_paths = updated / sampled * static_cast<double>(ties.size());
  constexpr double most_cells = 1 << 26;
  constexpr double most_two_paths = 1 << 25;
  const bool matrix = cells <= most_cells && cells <= 64 * two_paths;
  const double cost_of_look_up = matrix ? 2 : 12;
  constexpr double accepted = 0.25;
  const bool pays = read * walked / sampled > cost_of_look_up * (read + (2 * accepted * updated));
  if (!pays || (!matrix && two_paths > most_two_paths)) return Keeping::nothing;
  return matrix ? Keeping::matrix : Keeping::tables;
}

template <class Counts, class Common>
std::unique_ptr<Tracker> two_path_tracker(const PartnerSum& sum, const Tracking& tracking, Common common) {
  return std::make_unique<TwoPathTracker<Common, Counts>>(sum, tracking, std::move(common));
}

}  // namespace

std::unique_ptr<Tracker> track_partners(const PartnerSum& sum, const Tracking& tracking) {
  if (sum.path == PathType::reciprocal) return std::make_unique<ReciprocalTracker>(sum, tracking);
  switch (choose_keeping(sum, tracking)) {
    case Keeping::matrix:
      return two_path_tracker<KeptCounts<CountMatrix>>(sum, tracking, CommonByLists(tracking.graph));
    case Keeping::tables:
      return two_path_tracker<KeptCounts<CountTables>>(sum, tracking, CommonByLists(tracking.graph));
    default:
      return with_common_neighbours(
          tracking.graph, [&](auto common) { return two_path_tracker<NoCounts>(sum, tracking, std::move(common)); });
  }
}

}  // namespace ergmpi
