#include "engine/companions/embed/ridge_logit.hpp"

#include <cmath>

#include "engine/clustering/partitions.hpp"
#include "engine/estimation/logit_rows.hpp"
#include "engine/estimation/newton.hpp"

namespace ergmpi {
namespace {

Expansion expand_rows(const LogitRows& rows, const Vector& coefficients) {
  const Eigen::Index size = coefficients.size();
  std::vector<Lanes> scratch(packed_size(size));
  std::vector<double> packed(scratch.size());
  rows.expand(coefficients.data(), scratch, packed.data());
  Expansion expansion(size);
  auto next = packed.begin();
  expansion.value = *next++;
  for (double& slope : expansion.gradient) slope = *next++;
  for (Eigen::Index j = 0; j < size; ++j) {
    for (Eigen::Index k = 0; k <= j; ++k) expansion.information(j, k) = expansion.information(k, j) = *next++;
  }
  return expansion;
}

Vector fit_with_ridge(std::span<const LogitRows> parts, double ridge, Vector start) {
  Vector ridges = Vector::Constant(start.size(), ridge);
  ridges[0] = 0.01;  // which only keeps the intercept finite when all outcomes are alike
  const auto penalised = [&](const Vector& coefficients) {
    Expansion sum(coefficients.size());
    sum.gradient = -ridges.cwiseProduct(coefficients);
    sum.value = sum.gradient.dot(coefficients) / 2;
    sum.information.diagonal() = ridges;
    for (const LogitRows& rows : parts) sum.add(expand_rows(rows, coefficients));
    return sum;
  };
  return maximise(penalised, std::move(start)).at;
}

}  // namespace

RidgeLogit::RidgeLogit(const Matrix& predictors, const std::vector<bool>& outcomes, Random& random) {
  const Eigen::Index size = predictors.cols();
  const Vector centres = predictors.colwise().mean();
  Vector scales(size);
  for (Eigen::Index column = 0; column < size; ++column) {
    const double spread = std::sqrt((predictors.col(column).array() - centres[column]).square().mean());
    scales[column] = spread > 1e-9 * std::abs(centres[column]) ? 1 / spread : 0;
  }
  std::vector parts(2, LogitRows(size + 1));  // to fit, and to tune
  const Partition fifth = random_partition(outcomes.size(), 5, random);
  Vector row = Vector::Ones(size + 1);
  for (Eigen::Index at = 0; at < predictors.rows(); ++at) {
    row.tail(size) = (predictors.row(at).transpose() - centres).cwiseProduct(scales);
    parts[fifth[at] == 0 ? 1 : 0].add(as_span(row), 0, outcomes[at] ? 1 : 0, outcomes[at] ? 0 : 1);
  }

  Vector best = Vector::Zero(size + 1);
  double best_ridge = 0;
  double best_loglik = -HUGE_VAL;
  for (const double ridge : {1000.0, 100.0, 10.0, 1.0}) {
    Vector fitted = fit_with_ridge(std::span(parts).first(1), ridge, best);
    const double loglik = expand_rows(parts[1], fitted).value;
    if (loglik < best_loglik) continue;
    best = std::move(fitted);
    best_ridge = ridge;
    best_loglik = loglik;
  }
  best = fit_with_ridge(parts, best_ridge, best);
  slopes_ = best.tail(size).cwiseProduct(scales);
  intercept_ = best[0] - slopes_.dot(centres);
}

Vector RidgeLogit::log_odds(const Matrix& predictors) const {
  return product(predictors, slopes_).array() + intercept_;
}

}  // namespace ergmpi
