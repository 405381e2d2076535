#include "engine/estimation/fitting.hpp"

#include <algorithm>
#include <cmath>

namespace ergmpi {

bool Fitting::is_decay(Eigen::Index coefficient) const {
  return std::ranges::count(model.decays(), static_cast<std::size_t>(coefficient), &Decay::index) > 0;
}

bool Fitting::is_independent(Eigen::Index coefficient) const {
  return model.term_of(coefficient).dependence == Dependence::none;
}

Indices Fitting::free_but_decays() const {
  Indices kept = free;
  std::erase_if(kept, [&](Eigen::Index coefficient) { return is_decay(coefficient); });
  return kept;
}

Indices Fitting::free_independent() const {
  Indices kept = free;
  std::erase_if(kept, [&](Eigen::Index coefficient) { return !is_independent(coefficient); });
  return kept;
}

Indices Fitting::decays_at_limit() const {
  Indices held;
  for (const Decay& decay : model.decays()) {
    const auto index = static_cast<Eigen::Index>(decay.index);
    const bool held_alone = std::ranges::binary_search(free, index - 1) && !std::ranges::binary_search(free, index);
    if (held_alone && !fit.offset[index] && fit.estimate[index] == decay.lowest) held.push_back(index);
  }
  return held;
}

void Fitting::hold(Eigen::Index coefficient, double value) {
  fit.estimate[coefficient] = value;
  std::erase(free, coefficient);
  if (is_decay(coefficient + 1)) std::erase(free, coefficient + 1);
}

void Fitting::advance(const Indices& moved, const Vector& step) {
  constexpr double longest_decay_step = 0.4;  // beyond this the first order is no guide
  std::vector<double> change(model.size());
  for (std::size_t k = 0; k < moved.size(); ++k) change[moved[k]] = as_span(step)[k];

  // One factor for the whole step, since the weights make up for one another.
  double factor = 1;
  for (const Decay& decay : model.decays()) {
    double& shift = change[decay.index];
    if (shift == 0) continue;
    const double weight = fit.estimate[decay.index - 1];
    shift /= std::copysign(std::max(std::abs(weight), 1e-6), weight);
    const double room = shift < 0 ? fit.estimate[decay.index] - decay.lowest : longest_decay_step;
    factor = std::min(factor, std::min(room, longest_decay_step) / std::abs(shift));
  }
  for (const Eigen::Index index : moved) fit.estimate[index] += factor * change[index];

  for (const Decay& decay : model.decays()) {
    if (change[decay.index] >= 0 || fit.estimate[decay.index] > decay.lowest + 1e-12) continue;
    fit.estimate[decay.index] = decay.lowest;
    if (factor == 0) hold(static_cast<Eigen::Index>(decay.index), decay.lowest);
  }
  reobserve();
}

void Fitting::reobserve() {
  if (!model.decays().empty()) fit.observed = model.statistics(model.observed(), fit.estimate);
  if (profile == nullptr) return;
  Profile::Observation observation = profile->observe(model.weights(fit.estimate));
  fit.observed = std::move(observation.statistics);
  observed_slopes = std::move(observation.slopes);
}

Vector Fitting::weight_slopes() const {
  Vector slopes = Vector::Ones(static_cast<Eigen::Index>(model.size()));
  for (const Decay& decay : model.decays())
    slopes[static_cast<Eigen::Index>(decay.index)] = fit.estimate[decay.index - 1];
  return slopes(free);
}

void Fitting::set_covariance(const Matrix& of_weights) {
  const auto size = static_cast<Eigen::Index>(model.size());
  const Vector scale = weight_slopes().cwiseInverse();
  fit.covariance.assign(model.size() * model.size(), Fit::undefined);
  Eigen::Map<Matrix>(fit.covariance.data(), size, size)(free, free) =
      Matrix(scale.asDiagonal() * of_weights * scale.asDiagonal());
  fit.std_error = coefficient_errors(of_weights.diagonal().cwiseSqrt());
}

std::vector<double> Fitting::coefficient_errors(const Vector& of_weights) const {
  const Vector errors = of_weights.cwiseQuotient(weight_slopes()).cwiseAbs();
  std::vector<double> all(model.size(), Fit::undefined);
  for (std::size_t k = 0; k < free.size(); ++k) all[free[k]] = as_span(errors)[k];
  return all;
}

}  // namespace ergmpi
