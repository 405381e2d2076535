#include "engine/terms/partner_tracker.hpp"

#include <type_traits>

#include "engine/terms/kept_counts.hpp"
#include "engine/terms/partner_table.hpp"

namespace ergmpi::partners {
namespace {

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

template <class Counts, class Common>
std::unique_ptr<Tracker> two_path_tracker(const PartnerSum& sum, const Tracking& tracking, Common common) {
  return std::make_unique<TwoPathTracker<Common, Counts>>(sum, tracking, std::move(common));
}

}  // namespace
}  // namespace ergmpi::partners

namespace ergmpi {

std::unique_ptr<Tracker> track_partners(const PartnerSum& sum, const Tracking& tracking) {
  using namespace partners;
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
