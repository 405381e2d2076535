#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/network/graph.hpp"

// A dyad's change statistic is the statistic with the dyad tied less the statistic with it untied, all else as it is.

namespace ergmpi {

struct SparseEntry {
  std::uint32_t index;
  double value;

  bool operator==(const SparseEntry&) const = default;
  void serialize(auto& archive) { archive(index, value); }
};
using SparseRow = std::vector<SparseEntry>;

/// The change statistics of a dyad-independent term. Immutable, so threads share it.
class DyadWeights {
 public:
  virtual ~DyadWeights() = default;

  /// Appends the canonical dyad's non-zero change statistics, in rising order of index, counting from `first`.
  virtual void append(Dyad dyad, std::uint32_t first, SparseRow& row) const = 0;
};

/// Follows one changing graph on behalf of a dyad-dependent term. This is the sampler's inner loop.
/// Dyads are canonical, and `tied` says whether the graph has the dyad now.
class Tracker {
 public:
  virtual ~Tracker() = default;

  /// The term's share of the dyad's log-odds: its coefficients times its change statistics.
  virtual double score(Dyad dyad, bool tied) = 0;
  /// Adds `sign` times the change statistics to the term's own `statistics`.
  virtual void add_change(Dyad dyad, bool tied, double sign, double* statistics) = 0;

  /// Whether it keeps a cache or a derived graph, and so needs `before_toggle`.
  [[nodiscard]] virtual bool has_state() const { return false; }
  virtual void before_toggle(Dyad /*dyad*/, bool /*tied*/) {}
};

/// What a tracker is made for. Only the graph outlives the call, and it may already have ties.
struct Tracking {
  const Graph& graph;
  std::span<const double> coefficients;  ///< the term's own; finite
  /// If the graph is a part of the term's network, such as an ego network: each of its actors' place in the whole.
  std::span<const Actor> members;
  /// The ties that the graph is expected to hold, which may decide whether a cache pays.
  std::span<const Dyad> typical_ties;
  /// Caches that the model's earlier trackers keep up to date, and that this one may read or add to.
  std::vector<std::any>* caches = nullptr;
};

enum class Dependence : std::uint8_t {
  none,    ///< dyad-independent
  pair,    ///< a dyad depends on its reverse and nothing else
  general  ///< anything
};

/// A coefficient that bends its term, such as a decay that is estimated. It follows the coefficient θ that it shapes,
/// and the pair's statistics are s(α) and ds/dα, of which only the first enters the log-odds, as θ s(α).
struct Decay {
  std::size_t index;  ///< among the term's coefficients
  double start;
  double lowest = 0;
};

struct ValuedRule;

/// One term of a formula, bound to a network. It has as many statistics as coefficients.
struct Term {
  static constexpr std::uint32_t unbounded_reach = std::numeric_limits<std::uint32_t>::max();

  std::string text;                ///< as written in the formula
  std::vector<std::string> names;  ///< of its coefficients, as in statnet
  Dependence dependence = Dependence::none;
  std::shared_ptr<const DyadWeights> weights;                      ///< if dyad-independent
  std::function<std::unique_ptr<Tracker>(const Tracking&)> track;  ///< otherwise
  std::shared_ptr<const ValuedRule> valued;                        ///< if the ties are valued

  std::vector<double> on_empty_graph;  ///< the statistics of the graph with no ties; empty if all are 0
  std::vector<double> lowest;          ///< bounds on the statistics of a dependent term; empty if unknown
  std::vector<double> highest;
  std::vector<Decay> decays;
  std::vector<bool> offset;  ///< which coefficients are given, not estimated; empty if none
  bool preset = false;       ///< whether they are all offsets of 1, which the user need not give

  // What lets dyads be counted by class instead of visited. Take two untied dyads whose ends are more than `reach`
  // steps apart, ignoring direction. They have the same change statistics if their ends agree in mode, in every one of
  // `actor_keys` and, where `reads_degrees`, in their degrees. Undirected one-mode ends may agree in either order.
  std::vector<std::vector<double>> actor_keys;  ///< each has a value, never NaN, for every actor
  bool reads_dyads = false;                     ///< the dyads of a covariate need not be alike; if dependent, no two
  bool reads_degrees = false;
  std::uint32_t reach = 0;

  bool closes_paths = false;  ///< whether shared partners matter, so that two-path moves help the sampler
  bool joins_layers = false;  ///< likewise, whether a tie depends on those of other layers

  std::vector<std::string> notes;  ///< such as the baseline level
  std::vector<std::string> warnings;
};

}  // namespace ergmpi
