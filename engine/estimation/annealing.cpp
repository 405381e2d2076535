#include "engine/estimation/annealing.hpp"

#include <algorithm>
#include <cmath>

#include "engine/estimation/design_likelihood.hpp"
#include "engine/sampling/chain_group.hpp"

namespace ergmpi {

std::vector<Dyad> anneal_to_targets(const Shared<Model>& model, std::span<const double> targets,
                                    std::span<const double> coefficients, Seed seed, Team& team) {
  Target target{model->initial_coefficients(), {}, false};
  for (std::size_t index = 0; index < model->size(); ++index) {
    if (std::isinf(coefficients[index])) target.coefficients[index] = coefficients[index];
    target.taper.centre.push_back(std::isnan(targets[index]) ? 0 : targets[index]);
  }
  const Survey survey =
      DesignLikelihood(model, team, DesignKind::dyads, target.coefficients).survey(model->weights(target.coefficients));

  // The targets in toggles. The first taper must outweigh the entropy that pulls towards half of all dyads.
  std::vector<double> toggles(model->size());
  for (std::size_t index = 0; index < model->size(); ++index) {
    toggles[index] = std::max(1.0, std::abs(target.taper.centre[index]) / survey.unit(index));
  }
  ChainGroup chain(*model, target, seed.then("anneal"), 1);
  const double largest = std::ranges::max(toggles);
  for (int stage = 0; stage < 2 || 10 * std::pow(4, stage - 2) < largest; ++stage) {
    chain.target.taper.strength.clear();
    for (std::size_t index = 0; index < model->size(); ++index) {
      const double strength = std::min(10 * std::pow(4, stage) / toggles[index], 4.0) / std::pow(survey.unit(index), 2);
      chain.target.taper.strength.push_back(std::isnan(targets[index]) ? 0 : strength);
    }
    for (int pass = 0; pass < 2; ++pass) {
      run_group(model, team, chain, {static_cast<std::uint64_t>(30 * sweep_length(*model, chain)), 1, 0});
      chain.retune();
    }
  }
  std::ranges::sort(chain.networks.front().dyads);
  return std::move(chain.networks.front().dyads);
}

}  // namespace ergmpi
