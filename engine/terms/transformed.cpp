#include "engine/terms/transformed.hpp"

#include <cmath>
#include <fmt/core.h>
#include <optional>

#include "engine/formula/expression.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/combination.hpp"
#include "engine/terms/independent_term.hpp"

namespace ergmpi {
namespace {

struct Transformation {
  /// The statistics of one graph.
  struct Values {
    std::vector<double> inner;
    std::vector<double> outer;
  };

  std::vector<std::string> names;
  std::vector<Term> terms;
  Transform transform;
  Values on_empty_graph;

  void update_outer(Values& values) const {
    values.outer.resize(names.size());
    for (std::size_t k = 0; k < names.size(); ++k) {
      values.outer[k] = transform(values.inner, k);
      if (std::isfinite(values.outer[k])) continue;
      throw InputError(fmt::format("{} is {} for a network that the model allows, and a statistic must be finite.",
                                   names[k], format_number(values.outer[k])));
    }
  }
};

class TransformedTracker final : public Tracker {
 public:
  TransformedTracker(std::shared_ptr<const Transformation> transformation, const Tracking& tracking)
      : transformation_(std::move(transformation)),
        coefficients_(tracking.coefficients.begin(), tracking.coefficients.end()),
        now_(transformation_->on_empty_graph),
        toggled_(now_),
        parts_(track_parts(tracking.graph, tracking)) {
    Graph growing(tracking.graph.shape());
    JoinedTracker counter = track_parts(growing, tracking);
    for (const Dyad tie : tracking.graph.ties()) {
      counter.add_change(tie, false, 1, now_.inner.data());
      counter.before_toggle(tie, false);
      growing.add(tie);
    }
    transformation_->update_outer(now_);
  }

  double score(Dyad dyad, bool tied) override {
    try_toggle(dyad, tied);
    double sum = 0;
    for (std::size_t k = 0; k < coefficients_.size(); ++k) sum += coefficients_[k] * change(k, tied);
    return sum;
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    try_toggle(dyad, tied);
    for (std::size_t k = 0; k < coefficients_.size(); ++k) statistics[k] += sign * change(k, tied);
  }
  [[nodiscard]] bool has_state() const override { return true; }
  void before_toggle(Dyad dyad, bool tied) override {
    try_toggle(dyad, tied);
    parts_.before_toggle(dyad, tied);
    std::swap(now_, toggled_);
    tried_.reset();
  }

 private:
  [[nodiscard]] JoinedTracker track_parts(const Graph& graph, const Tracking& tracking) const {
    const std::vector<double> zeros(now_.inner.size());
    return {transformation_->terms, {graph, zeros, tracking.members, tracking.typical_ties}};
  }

  void try_toggle(Dyad dyad, bool tied) {
    if (tried_ == dyad) return;
    toggled_.inner = now_.inner;
    parts_.add_change(dyad, tied, tied ? -1 : 1, toggled_.inner.data());
    constexpr double rounding = 1e-9;  // a running sum that returns to 0 may just miss it, which a logarithm would see
    for (std::size_t k = 0; k < now_.inner.size(); ++k) {
      if (std::abs(toggled_.inner[k]) < rounding * std::abs(now_.inner[k])) toggled_.inner[k] = 0;
    }
    transformation_->update_outer(toggled_);
    tried_ = dyad;
  }

  [[nodiscard]] double change(std::size_t statistic, bool tied) const {
    return (tied ? -1 : 1) * (toggled_.outer[statistic] - now_.outer[statistic]);
  }

  std::shared_ptr<const Transformation> transformation_;
  std::vector<double> coefficients_;
  Transformation::Values now_;
  Transformation::Values toggled_;  ///< if the dyad `tried_` were toggled
  std::optional<Dyad> tried_;
  JoinedTracker parts_;
};

}  // namespace

Term transformed(std::vector<std::string> names, std::vector<Term> inner, Transform transform) {
  Term term;
  Transformation transformation{names, std::move(inner), std::move(transform), {}};
  for (const Term& part : transformation.terms) {
    inherit(term, part);
    for (std::size_t k = 0; k < part.names.size(); ++k) {
      transformation.on_empty_graph.inner.push_back(part.on_empty_graph.empty() ? 0 : part.on_empty_graph[k]);
    }
  }
  transformation.update_outer(transformation.on_empty_graph);
  term.names = std::move(names);
  term.dependence = Dependence::general;
  term.reach = Term::unbounded_reach;
  term.on_empty_graph = transformation.on_empty_graph.outer;
  term.track = [shared = std::make_shared<const Transformation>(std::move(transformation))](const Tracking& tracking) {
    return std::make_unique<TransformedTracker>(shared, tracking);
  };
  return term;
}

}  // namespace ergmpi
