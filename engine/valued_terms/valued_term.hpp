#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/network/valued_graph.hpp"
#include "engine/terms/term.hpp"
#include "engine/valued/reference.hpp"

namespace ergmpi {

/// A function f of one dyad's value. A dyad-independent statistic is Σ weight(dyad) (f(y) - f(0)), plus a constant.
struct ValueForm {
  enum class Kind : std::uint8_t {
    power,           ///< y^a
    interval,        ///< 1 if a <= y <= b
    log_factorial,   ///< log y!
    log_remainder,   ///< log (a - y)!
    log_factorials,  ///< the sum of those two
  };
  Kind kind = Kind::power;
  double a = 1;
  double b = 0;

  static ValueForm nonzero() {
    return {Kind::interval, std::numeric_limits<double>::min(), std::numeric_limits<double>::infinity()};
  }

  double operator()(double value) const {
    if (kind == Kind::power) return a == 1 ? value : std::pow(value, a);
    if (kind == Kind::interval) return value >= a && value <= b ? 1 : 0;
    return (kind == Kind::log_remainder ? 0 : log_factorial(value)) +
           (kind == Kind::log_factorial ? 0 : log_factorial(a - value));
  }
  bool operator==(const ValueForm&) const = default;
};

/// Follows one changing valued network on behalf of a dyad-dependent term. The network starts empty.
/// Dyads are canonical, and `from` is the dyad's value now.
class ValuedTracker {
 public:
  virtual ~ValuedTracker() = default;

  /// Adds to the term's own `statistics` what giving the dyad the value `to` would change.
  virtual void add_change(Dyad dyad, double from, double to, double* statistics) = 0;
  virtual void before_change(Dyad /*dyad*/, double /*from*/, double /*to*/) {}
};

/// What a valued tracker is made for, as in `Tracking`.
struct ValuedTracking {
  const ValuedGraph& graph;
  std::span<const double> coefficients;
  std::span<const Dyad> typical_ties;
};

/// What a term of valued ties has in place of `Term::track`, or in addition to `Term::weights`.
struct ValuedRule {
  std::vector<ValueForm> forms;  ///< one for each statistic, if dyad-independent
  std::function<std::unique_ptr<ValuedTracker>(const ValuedTracking&)> track;
};

/// A dyad-independent term of binary ties, with each tie counted f(y) times.
Term in_form(Term binary, ValueForm form);

/// A dependent term with one statistic that is never negative.
Term tracked_term(std::string name, decltype(ValuedRule::track) track);

/// Likewise, if `change(graph, dyad, from, to)` needs no state.
template <class Change>
Term local_term(std::string name, Change change) {
  struct Local final : ValuedTracker {
    Local(const ValuedGraph& of, Change given) : graph(of), rule(given) {}
    void add_change(Dyad dyad, double from, double to, double* statistics) override {
      *statistics += rule(graph, dyad, from, to);
    }
    const ValuedGraph& graph;
    Change rule;
  };
  return tracked_term(std::move(name), [change](const ValuedTracking& tracking) -> std::unique_ptr<ValuedTracker> {
    return std::make_unique<Local>(tracking.graph, change);
  });
}

}  // namespace ergmpi
