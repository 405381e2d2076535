#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/terms/common_neighbours.hpp"
#include "engine/terms/term.hpp"

namespace ergmpi {

/// Finds a graph's actors in the whole network, which is what attributes are indexed by.
class Membership {
 public:
  explicit Membership(const Tracking& tracking)
      : shape_(tracking.graph.shape()), members_(tracking.members.begin(), tracking.members.end()) {}

  [[nodiscard]] Actor whole(Actor actor) const { return members_.empty() ? actor : members_[actor]; }
  [[nodiscard]] Dyad whole(Dyad dyad) const { return shape_.dyad(whole(dyad.tail), whole(dyad.head)); }

 private:
  Shape shape_;
  std::vector<Actor> members_;
};

/// What the rule of a dependent term works with.
struct Scene : Membership {
  explicit Scene(const Tracking& tracking) : Membership(tracking), graph(tracking.graph), common(tracking.graph) {}

  /// A byte for each actor, which must be left at 0.
  std::vector<std::uint8_t>& marks() {
    marks_.resize(graph.shape().actors);
    return marks_;
  }

  const Graph& graph;
  CommonByLists common;

 private:
  std::vector<std::uint8_t> marks_;
};

template <class Rule>
class RuleTracker final : public Tracker {
 public:
  RuleTracker(std::shared_ptr<const Rule> rule, const Tracking& tracking)
      : rule_(std::move(rule)),
        coefficients_(tracking.coefficients.begin(), tracking.coefficients.end()),
        scene_(tracking) {}

  double score(Dyad dyad, bool tied) override {
    double sum = 0;
    (*rule_)(scene_, dyad, tied, [&](std::size_t statistic, double value) { sum += coefficients_[statistic] * value; });
    return sum;
  }
  void add_change(Dyad dyad, bool tied, double sign, double* statistics) override {
    (*rule_)(scene_, dyad, tied, [=](std::size_t statistic, double value) { statistics[statistic] += sign * value; });
  }

 private:
  std::shared_ptr<const Rule> rule_;
  std::vector<double> coefficients_;
  Scene scene_;
};

/// A dependent term that is never negative and has no tracker yet. Until the caller says otherwise, it may read
/// anything.
inline Term counting_term(std::vector<std::string> names) {
  Term term;
  term.lowest.assign(names.size(), 0);
  term.names = std::move(names);
  term.dependence = Dependence::general;
  term.reach = Term::unbounded_reach;
  return term;
}

/// One whose `rule(scene, dyad, tied, add)` calls `add(statistic, value)` for each part of a change statistic.
template <class Rule>
Term dependent_term(std::vector<std::string> names, Rule rule) {
  Term term = counting_term(std::move(names));
  term.track = [shared = std::make_shared<const Rule>(std::move(rule))](const Tracking& tracking) {
    return std::make_unique<RuleTracker<Rule>>(shared, tracking);
  };
  return term;
}

/// The term, with the promise that a dyad matters only if its ends share a partner, or through `actor_keys`.
inline Term on_two_paths(Term term) {
  term.reach = 2;
  term.closes_paths = true;
  return term;
}

/// The term, with the promise that a dyad matters only through its ends' degrees, once they are `reach` apart.
inline Term on_degrees(Term term, std::uint32_t reach = 0) {
  term.reach = reach;
  term.reads_degrees = true;
  return term;
}

}  // namespace ergmpi
