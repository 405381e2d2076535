#include "engine/estimation/bridge_path.hpp"

#include <cmath>
#include <numeric>

#include "engine/estimation/point_cloud.hpp"

namespace ergmpi {

BridgePath::BridgePath(const Fitting& fitting, std::vector<double> base)
    : base_(std::move(base)),
      estimate_(fitting.fit.estimate),
      taper_(fitting.fit.taper),
      start_bend_(base_.size()),
      end_bend_(base_.size()) {
  for (const Decay& decay : fitting.model.decays()) base_[decay.index] = estimate_[decay.index];
}

void BridgePath::bend(const Fitting& fitting, const Draws& at_base, const Draws& at_estimate) {
  const Indices steady = fitting.free_independent();
  if (steady.empty()) return;
  const auto bend_at = [&](double time, const Draws& draws) {
    // The regression of the rate on the steady statistics is the part of the velocity that moves them.
    Matrix points = PointCloud::of(draws, steady, Vector::Zero(std::ssize(steady))).points;
    points.rowwise() -= points.colwise().mean();
    const Matrix gram = cross_product(points, points);
    std::vector<double> bend(base_.size());
    if (draws.total() < 4 * steady.size() || find_dependence(gram)) return bend;
    const Vector slopes = solve_symmetric(gram, cross_product(points, as_vector(rates(time, draws))));
    for (std::size_t k = 0; k < steady.size(); ++k) bend[steady[k]] = -as_span(slopes)[k];
    return bend;
  };
  std::vector<double> start = bend_at(0, at_base);
  end_bend_ = bend_at(1, at_estimate);
  start_bend_ = std::move(start);
}

Target BridgePath::target(double time, bool impute) const {
  Target target{base_, taper_, impute};
  for (std::size_t k = 0; k < base_.size(); ++k) {
    if (estimate_[k] == base_[k]) continue;
    // Towards an infinite coefficient the odds fall as (1 - time)², which keeps the integrand and its variance finite.
    target.coefficients[k] += std::isinf(estimate_[k]) ? std::copysign(2 * std::log1p(-time), estimate_[k])
                                                       : time * (estimate_[k] - base_[k]);
    target.coefficients[k] += time * (1 - time) * (((1 - time) * start_bend_[k]) - (time * end_bend_[k]));
  }
  for (double& strength : target.taper.strength) strength *= time;
  return target;
}

std::vector<double> BridgePath::velocity(double time) const {
  std::vector<double> velocity(base_.size());
  for (std::size_t k = 0; k < base_.size(); ++k) {
    if (estimate_[k] == base_[k]) continue;
    if (!std::isinf(estimate_[k])) {
      velocity[k] = estimate_[k] - base_[k];
    } else if (time < 1) {
      velocity[k] = std::copysign(2 / (1 - time), estimate_[k]);
    }
    velocity[k] += ((1 - time) * (1 - (3 * time)) * start_bend_[k]) + (time * ((3 * time) - 2) * end_bend_[k]);
  }
  return velocity;
}

std::vector<double> BridgePath::rates(double time, const Draws& draws) const {
  const std::vector<double> speed = velocity(time);
  std::vector<double> rates;
  for (std::size_t chain = 0; chain < draws.chains.size(); ++chain) {
    for (std::size_t draw = 0; draw < draws.length(); ++draw) {
      const auto statistics = draws.at(chain, draw);
      double rate = std::inner_product(speed.begin(), speed.end(), statistics.begin(), 0.0);
      for (std::size_t k = 0; k < taper_.strength.size(); ++k) {
        rate -= taper_.strength[k] * std::pow(statistics[k] - taper_.centre[k], 2);
      }
      rates.push_back(rate);
    }
  }
  return rates;
}

}  // namespace ergmpi
