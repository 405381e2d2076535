// The coefficients and the additive effects are drawn as one block, since an actor's covariates and its effects explain
// the same thing. Every actor meets every other, so the effects' precision has only two distinct blocks, one for their
// mean and one for each deviation from it, and integrating them out costs next to nothing.

#include "engine/companions/ame/gibbs.hpp"
#include "engine/companions/ame/variates.hpp"

namespace ergmpi {
namespace {

/// A linear map of the effects that treats all actors alike.
struct ActorMap {
  Matrix of_deviations;
  Matrix of_mean;

  Matrix operator()(const Matrix& rows) const {
    const Matrix mean = rows.colwise().mean();
    const Matrix shift = product(mean, of_mean - of_deviations);
    return product(rows, of_deviations).rowwise() + shift.row(0);
  }
};

}  // namespace

void AmeGibbs::draw_additive(const Matrix& error) {
  const Eigen::Index size = now_.coefficients.size();
  const Eigen::Index sides = data_.sides;
  const auto others = static_cast<double>(data_.actors - 1);
  const Matrix crossed = error.rowwise().reverse();
  const ActorMap root{whitening(now_.effect_precision + (others * error) - crossed).transpose(),
                      whitening(now_.effect_precision + (others * (error + crossed))).transpose()};
  const ActorMap covariance{cross_product(root.of_deviations, root.of_deviations),
                            cross_product(root.of_mean, root.of_mean)};
  const ActorMap absorbed{product(error, product(covariance.of_deviations, error)),
                          product(error, product(covariance.of_mean, error))};

  Matrix evidence(data_.actors, sides);
  evidence.col(0) = weighted_.rowwise().sum();
  if (data_.directed()) evidence.col(1) = weighted_.colwise().sum();
  const Matrix explained = product(covariance(evidence), error);

  const double each_cell = data_.directed() ? 1 : 0.5;
  Matrix precision = data_.coefficient_precision + (each_cell * error(0, 0) * data_.products[0]);
  if (data_.directed()) precision += error(0, 1) * data_.products[1];
  Vector pull = data_.covariates.transpose() * as_vector(cells_of(weighted_));
  pull *= each_cell;
  for (Eigen::Index side = 0; side < sides; ++side) {
    pull.noalias() -= data_.totals.middleCols(side * size, size).transpose() * explained.col(side);
    for (Eigen::Index other = 0; other < sides; ++other) {
      const auto part = [&](const Matrix& products) { return products.block(side * size, other * size, size, size); };
      precision -= (absorbed.of_deviations(side, other) * part(data_.centred_total_products)) +
                   (absorbed.of_mean(side, other) * part(data_.mean_total_products));
    }
  }

  // The new point is `relaxation_` times the old, plus a part that is drawn afresh.
  const Matrix spread = whitening(precision);
  const Vector whitened = spread.transpose() * pull;
  const Vector shifted = ((1 - relaxation_) * whitened) + (renewal_ * draw_normals(size, 1, random_));
  const Vector fresh = spread * shifted;
  Matrix taken(data_.actors, sides);
  for (Eigen::Index side = 0; side < sides; ++side) {
    taken.col(side).noalias() = data_.totals.middleCols(side * size, size) * fresh;
  }
  now_.coefficients = (relaxation_ * now_.coefficients) + fresh;
  now_.effects = (relaxation_ * now_.effects) + covariance(((1 - relaxation_) * evidence) - product(taken, error)) +
                 (renewal_ * root(draw_normals(data_.actors, sides, random_)));
}

void AmeGibbs::draw_effect_precision() {
  Matrix scale = cross_product(now_.effects, now_.effects);
  scale.diagonal().array() += data_.effect_prior.spread;
  now_.effect_precision =
      draw_precision(scale, data_.effect_prior.freedom + static_cast<double>(data_.actors), random_);
}

}  // namespace ergmpi
