#include "engine/companions/ame/gibbs.hpp"
#include "engine/companions/ame/variates.hpp"

namespace ergmpi {

// An actor's position is a regression of its dyads on what the others offer: Λu_j if undirected, and otherwise v_j for
// what it sends and u_j for what it receives.
void AmeGibbs::draw_positions(const Matrix& error) {
  const Eigen::Index rank = data_.rank;
  const Eigen::Index size = now_.positions.cols();
  Matrix offers(data_.actors, size);
  const auto offer = [&](Eigen::Index actor) {
    for (Eigen::Index k = 0; k < size; ++k) {
      offers(actor, k) = now_.eigenvalues[k % rank] * now_.positions(actor, (k + rank) % size);
    }
  };
  for (Eigen::Index actor = 0; actor < data_.actors; ++actor) offer(actor);
  Matrix weights = Matrix::Constant(size, size, error(0, data_.sides - 1));
  weights.topLeftCorner(rank, rank).setConstant(error(0, 0));
  weights.bottomRightCorner(rank, rank).setConstant(error(0, 0));

  Matrix precision = now_.position_precision + weights.cwiseProduct(cross_product(offers, offers));
  const auto count_offer = [&](Eigen::Index actor, double sign) {
    for (Eigen::Index k = 0; k < size; ++k) {
      for (Eigen::Index l = 0; l < size; ++l)
        precision(l, k) += sign * weights(l, k) * offers(actor, k) * offers(actor, l);
    }
  };
  Vector sent(data_.actors);
  for (Eigen::Index actor = 0; actor < data_.actors; ++actor) {
    count_offer(actor, -1);
    if (data_.directed()) sent = weighted_.row(actor);
    for (Eigen::Index k = 0; k < size; ++k) {
      const double pull =
          data_.directed() && k < rank ? offers.col(k).dot(sent) : offers.col(k).dot(weighted_.col(actor));
      double& position = now_.positions(actor, k);
      const double mean = position + ((pull - now_.positions.row(actor).dot(precision.col(k))) / precision(k, k));
      position = relaxed(position, mean, draw_normal(random_) / std::sqrt(precision(k, k)));
    }
    offer(actor);
    count_offer(actor, 1);
  }
}

void AmeGibbs::draw_eigenvalues(double error) {
  const Matrix squares = now_.positions.cwiseAbs2();
  Matrix precision =
      error / 2 * (cross_product(now_.positions, now_.positions).cwiseAbs2() - cross_product(squares, squares));
  precision.diagonal().array() += 1;
  for (Eigen::Index k = 0; k < data_.rank; ++k) {
    const double pull = now_.positions.col(k).dot(weighted_ * now_.positions.col(k)) / 2;
    double& eigenvalue = now_.eigenvalues[k];
    const double mean = eigenvalue + ((pull - now_.eigenvalues.dot(precision.col(k))) / precision(k, k));
    eigenvalue = relaxed(eigenvalue, mean, draw_normal(random_) / std::sqrt(precision(k, k)));
  }
}

void AmeGibbs::draw_position_precision() {
  const double freedom = data_.position_prior.freedom + static_cast<double>(data_.actors);
  Matrix scale = cross_product(now_.positions, now_.positions);
  scale.diagonal().array() += data_.position_prior.spread;
  if (data_.directed()) {
    now_.position_precision = draw_precision(scale, freedom, random_);
    return;
  }
  now_.position_precision.setZero(data_.rank, data_.rank);
  for (Eigen::Index k = 0; k < data_.rank; ++k) {
    now_.position_precision(k, k) = draw_chi_squared(freedom, random_) / scale(k, k);
  }
}

// Multiplying λ and the precision τ by g, and u by g^-½, changes no mean. Only their priors can tell, which give g the
// density g^(freedom / 2) exp(-g spread τ / 2 - g² λ² / 2); all but the last factor is the proposal.
void AmeGibbs::trade_scales() {
  for (Eigen::Index k = 0; k < data_.rank; ++k) {
    double& eigenvalue = now_.eigenvalues[k];
    double& precision = now_.position_precision(k, k);
    const double factor =
        draw_chi_squared(data_.position_prior.freedom + 2, random_) / (data_.position_prior.spread * precision);
    if (random_.uniform() >= std::exp((1 - (factor * factor)) * eigenvalue * eigenvalue / 2)) continue;
    eigenvalue *= factor;
    precision *= factor;
    now_.positions.col(k) /= std::sqrt(factor);
  }
}

}  // namespace ergmpi
