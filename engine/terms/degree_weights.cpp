#include "engine/terms/degree_weights.hpp"

#include "engine/terms/dependent_term.hpp"

namespace ergmpi {
namespace {

template <bool Tail, bool Head>
class DegreeTracker final : public Tracker {
 public:
  DegreeTracker(const std::shared_ptr<const CountWeights>& weights, const Tracking& tracking)
      : graph_(tracking.graph), table_(weights, tracking.coefficients) {}

  double score(Dyad dyad, bool tied) override {
    if constexpr (!Head) return table_.step_score(of_tail(dyad, tied));
    if constexpr (!Tail) return table_.step_score(of_head(dyad, tied));
    return table_.step_score(of_tail(dyad, tied)) + table_.step_score(of_head(dyad, tied));
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    if constexpr (Tail) table_.add_step(of_tail(dyad, tied), sign, statistics);
    if constexpr (Head) table_.add_step(of_head(dyad, tied), sign, statistics);
  }

 private:
  [[nodiscard]] std::uint32_t of_tail(Dyad dyad, bool tied) const {
    return graph_.degree(dyad.tail, Side::out) - (tied ? 1 : 0);
  }
  [[nodiscard]] std::uint32_t of_head(Dyad dyad, bool tied) const {
    return graph_.degree(dyad.head, Side::in) - (tied ? 1 : 0);
  }

  const Graph& graph_;
  WeightTable table_;
};

struct LevelledEnds {
  bool tail;
  bool head;
  std::vector<std::uint32_t> codes;
};

class DegreeByLevelTracker final : public Tracker {
 public:
  DegreeByLevelTracker(const std::shared_ptr<const CountWeights>& weights, std::shared_ptr<const LevelledEnds> ends,
                       const Tracking& tracking)
      : graph_(tracking.graph), membership_(tracking), ends_(std::move(ends)), width_(weights->size()) {
    for (std::size_t first = 0; first < tracking.coefficients.size(); first += width_) {
      tables_.emplace_back(weights, tracking.coefficients.subspan(first, width_));
    }
  }

  double score(Dyad dyad, bool tied) override {
    double sum = 0;
    for_each_end(dyad, tied,
                 [&](std::size_t level, std::uint32_t degree) { sum += tables_[level].step_score(degree); });
    return sum;
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    for_each_end(dyad, tied, [&](std::size_t level, std::uint32_t degree) {
      tables_[level].add_step(degree, sign, statistics + (level * width_));
    });
  }

 private:
  void for_each_end(Dyad dyad, bool tied, auto visit) const {
    const auto at = [&](Actor actor, Side side) {
      const std::uint32_t level = ends_->codes[membership_.whole(actor)];
      if (level != Factor::none) visit(level, graph_.degree(actor, side) - (tied ? 1 : 0));
    };
    if (ends_->tail) at(dyad.tail, Side::out);
    if (ends_->head) at(dyad.head, Side::in);
  }

  const Graph& graph_;
  Membership membership_;
  std::shared_ptr<const LevelledEnds> ends_;
  std::size_t width_;
  std::vector<WeightTable> tables_;
};

}  // namespace

Term degree_weight_term(std::vector<std::string> names, CountWeights weights, const Ends& ends, const Shape& shape,
                        const Factor* by) {
  Term term = on_degrees(counting_term(std::move(names)));
  term.lowest.clear();
  const auto shared = std::make_shared<const CountWeights>(std::move(weights));
  if (by != nullptr) {
    for (const std::size_t size : by->sizes()) shared->describe_sum(static_cast<double>(size), term);
    term.actor_keys = {key_of(*by)};
    term.track =
        [shared, levelled = std::make_shared<const LevelledEnds>(LevelledEnds{ends.tail, ends.head, by->codes})](
            const Tracking& tracking) { return std::make_unique<DegreeByLevelTracker>(shared, levelled, tracking); };
    return term;
  }
  shared->describe_sum(actors_of(shape, ends.mode).size(), term);
  term.track = [shared, tail = ends.tail, head = ends.head](const Tracking& tracking) -> std::unique_ptr<Tracker> {
    if (tail && head) return std::make_unique<DegreeTracker<true, true>>(shared, tracking);
    if (tail) return std::make_unique<DegreeTracker<true, false>>(shared, tracking);
    return std::make_unique<DegreeTracker<false, true>>(shared, tracking);
  };
  return term;
}

}  // namespace ergmpi
