#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/enumeration/attainable.hpp"
#include "engine/enumeration/cores.hpp"
#include "engine/parallel/team.hpp"
#include "engine/support/observer.hpp"

namespace ergmpi {

/// Whether the sample space holds at most 2^21 networks, and so is enumerated unasked.
bool has_tiny_sample_space(const Model& model);

/// How a sample space is walked. For the whole of a model's, ask `model.from_structure<EnumerationPlan>()`.
struct EnumerationPlan {
  static constexpr double brief_visits = 0x1p24;  ///< under a second
  static constexpr double most_visits = 0x1p36;

  explicit EnumerationPlan(const Model& model, bool only_unobserved = false);

  [[nodiscard]] bool feasible() const { return visits <= most_visits; }
  [[nodiscard]] bool brief() const { return visits <= brief_visits; }

  std::optional<Cores> cores;
  double visits;  ///< at most so many networks; infinite if they cannot even be listed
};

/// Walks a feasible plan. The coefficients matter only through the decays.
Attainable enumerate(const Shared<Model>& model, const EnumerationPlan& plan, const std::vector<double>& coefficients,
                     Team& team, Observer& observer);

/// A network that was visited, which stands for `count` networks of the same structure.
struct Specimen {
  Pattern pattern;
  double count;
  std::uint32_t row;  ///< of its statistics
};

/// Likewise on this thread, for a brief plan. If `specimens` is given, it receives every network that is visited.
Attainable enumerate_here(const Model& model, const EnumerationPlan& plan, const std::vector<double>& coefficients,
                          std::vector<Specimen>* specimens = nullptr);

}  // namespace ergmpi
