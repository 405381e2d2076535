#include "engine/estimation/newton.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace ergmpi {
namespace {

/// Moves as far along the step as raises the objective. False if no part of it does.
bool climb(const Objective& objective, Vector step, Maximum& best) {
  const double rounding = 1e-12 * (1 + std::abs(best.expansion.value));
  for (int halvings = 0; halvings < 60; ++halvings, step /= 2) {
    Expansion there = objective(best.at + step);
    if (there.value >= best.expansion.value - rounding) {
      best.at += step;
      best.expansion = std::move(there);
      return true;
    }
  }
  return false;
}

/// The step without the parts that are small on the scale of the information at the start.
Vector leading_part(const Vector& step, const Vector& scale) {
  const Vector size = step.cwiseAbs().cwiseProduct(scale);
  return (size.array() > 1e-3 * size.maxCoeff()).select(step, 0);
}

}  // namespace

void Expansion::add(const Expansion& other, double sign) {
  value += sign * other.value;
  gradient += sign * other.gradient;
  information += sign * other.information;
}

Expansion Expansion::restricted_to(const Indices& free) const {
  Expansion part;
  part.value = value;
  part.gradient = gradient(free);
  part.information = information(free, free);
  return part;
}

Maximum maximise(const Objective& objective, Vector start, int most_steps) {
  Maximum best;
  best.expansion = objective(start);
  best.at = std::move(start);
  if (best.at.size() == 0) return best;
  if (auto combination = find_dependence(best.expansion.information)) {
    best.kind = Maximum::Kind::flat;
    best.direction = std::move(*combination);
    return best;
  }

  const Vector scale = best.expansion.information.diagonal().cwiseAbs().cwiseSqrt();
  double last_gain = std::numeric_limits<double>::infinity();
  for (int steps = 0, slow_steps = 0; steps < most_steps; ++steps) {
    const Vector step = solve_symmetric(best.expansion.information, best.expansion.gradient);
    const double gain = step.dot(best.expansion.gradient);
    if (!std::isfinite(gain)) break;
    best.direction = leading_part(step, scale);
    slow_steps = gain > last_gain / 10 ? slow_steps + 1 : 0;
    last_gain = gain;
    if (gain < 1e-7 && slow_steps >= 4) break;
    if (gain < 1e-15) return best;
    if (!climb(objective, step, best)) {
      if (gain < 1e-6) return best;
      break;
    }
    if (gain < 1e-9 && slow_steps == 0) return best;
  }
  best.kind = Maximum::Kind::recedes;
  return best;
}

}  // namespace ergmpi
