#pragma once

#include <string>
#include <vector>

#include "engine/estimation/fit.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {

struct Warnings : Observer {
  std::string text;

  void warn(std::string_view warning) override { text += warning; }
};

inline Fit fit_alone(const Shared<Model>& model, const FitOptions& options = {}, std::string* warnings = nullptr) {
  Team team;
  Warnings observer;
  Fit result = fit(model, options, team, observer);
  if (warnings != nullptr) *warnings = observer.text;
  return result;
}

inline FitOptions with_method(Method method, std::uint64_t seed = 1) {
  FitOptions options;
  options.method = method;
  options.sampling.seed = {seed};
  return options;
}

inline Network with_ties(Shape shape, std::vector<Dyad> ties) {
  Network network = random_network(shape, 0, 1);
  network.ties = std::move(ties);
  return network;
}

/// A network drawn from the model.
inline Network drawn_network(Shape shape, const std::string& formula, std::vector<double> coefficients,
                             std::uint64_t seed) {
  Network network = random_network(shape, 0, 1);
  SimulationOptions options;
  options.sampling = {{seed}, 1, 1, 300 * shape.actors * 10};
  options.coefficients = std::move(coefficients);
  options.draws = 1;
  Team team;
  Observer observer;
  simulate(model_of(network, formula), options, team, observer,
           [&](auto networks) { network.ties = networks.front().dyads; });
  return network;
}

}  // namespace ergmpi::testing
