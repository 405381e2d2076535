#include "engine/companions/ame/gibbs.hpp"

#include "engine/companions/ame/variates.hpp"

namespace ergmpi {
namespace {

/// A normal variate that agrees with what was observed of it.
double draw_given(double observed, bool binary, double mean, double sd, Random& random) {
  if (std::isnan(observed)) return mean + (sd * draw_normal(random));
  if (!binary) return observed;
  const double scale = observed > 0 ? sd : -sd;
  return mean + (scale * draw_normal_above(-mean / scale, random));
}

}  // namespace

AmeGibbs::AmeGibbs(const AmeData& data, AmeState state, Seed seed)
    : data_(data),
      now_(std::move(state.parameters)),
      latent_(std::move(state.latent)),
      random_(seed),
      relaxation_(data.binary() ? -0.8 : 0),
      renewal_(std::sqrt(1 - (relaxation_ * relaxation_))) {
  if (latent_.size() == 0) latent_.setZero(data.actors, data.actors);
  if (now_.effects.size() == 0) start();
  now_.fill_additive(data_, additive_);
  now_.fill_multiplicative(multiplicative_);
}

AmeState AmeGibbs::take_state() { return {std::move(now_), data_.directed() ? std::move(latent_) : Matrix()}; }

void AmeGibbs::start() {
  constexpr int settling_sweeps = 40;
  const double level = data_.binary() ? normal_quantile(data_.response.mean) : data_.response.mean / data_.unit;
  now_.coefficients.setZero(data_.covariates.cols());
  now_.effects.setZero(data_.actors, data_.sides);
  now_.effect_precision.setIdentity(data_.sides, data_.sides);
  now_.positions.resize(data_.actors, 0);
  latent_.setConstant(level);
  latent_.diagonal().setZero();
  additive_ = latent_;
  now_.fill_multiplicative(multiplicative_);
  for (int count = 0; count < settling_sweeps; ++count) sweep();

  if (data_.rank > 0) {
    Matrix residuals = Matrix::Zero(data_.actors, data_.actors);
    for (int count = 0; count < settling_sweeps; ++count) {
      sweep();
      residuals += (latent_ - additive_) / settling_sweeps;
    }
    const Factors factors(residuals, data_.rank, !data_.directed());
    const Vector roots = factors.scales.cwiseAbs().cwiseSqrt();
    now_.positions.resize(data_.actors, data_.sides * data_.rank);
    now_.positions.leftCols(data_.rank) = factors.left * roots.asDiagonal();
    now_.positions.rightCols(data_.rank) = factors.right * roots.asDiagonal();
    now_.eigenvalues = factors.scales.unaryExpr([](double scale) { return std::copysign(1.0, scale); });
    draw_position_precision();
  }
  now_.sweep = 0;
}

void AmeGibbs::sweep() {
  const bool has_positions = now_.positions.size() > 0;
  ErrorSums errors = draw_latent();
  if (data_.binary()) {
    const double factor = rescale(errors);
    errors = {errors.squares * factor * factor, errors.products * factor * factor};
  }
  draw_error_covariance(errors);
  const Matrix error = error_precision();

  weigh_residuals(multiplicative_, error);
  draw_additive(error);
  draw_effect_precision();
  now_.fill_additive(data_, additive_);
  if (has_positions) {
    weigh_residuals(additive_, error);
    draw_positions(error);
    if (!data_.directed()) draw_eigenvalues(error(0, 0));
    draw_position_precision();
    if (!data_.directed()) trade_scales();
    now_.fill_multiplicative(multiplicative_);
  }
  ++now_.sweep;
}

AmeGibbs::ErrorSums AmeGibbs::draw_latent() {
  const double pull = now_.reciprocity;
  const double sd = std::sqrt(now_.variance * (1 - (pull * pull)));
  const bool binary = data_.binary();
  Random random = random_;  // a local one stays in registers
  const auto redraw = [&](Eigen::Index tail, Eigen::Index head, double other_error) {
    const double mean = additive_(tail, head) + multiplicative_(tail, head);
    latent_(tail, head) = draw_given(data_.values(tail, head), binary, mean + (pull * other_error), sd, random);
    return latent_(tail, head) - mean;
  };
  ErrorSums sums;
  for (Eigen::Index second = 1; second < data_.actors; ++second) {
    for (Eigen::Index first = 0; first < second; ++first) {
      if (!data_.directed()) {
        sums.squares += std::pow(redraw(first, second, 0), 2);
        latent_(second, first) = latent_(first, second);
        continue;
      }
      const double up =
          redraw(first, second, latent_(second, first) - additive_(second, first) - multiplicative_(second, first));
      const double down = redraw(second, first, up);
      sums.squares += (up * up) + (down * down);
      sums.products += up * down;
    }
  }
  random_ = random;
  return sums;
}

// Multiplying the latent values and every part of their means by g leaves the ties as they are. The law of g has the
// density g^(count - 1) exp(-g² squares / 2 - g cross), where the last term is small and can be left to a rejection.
double AmeGibbs::rescale(const ErrorSums& errors) {
  const Eigen::Index rank = now_.eigenvalues.size();
  double count = (data_.pairs() * static_cast<double>(data_.sides)) +
                 static_cast<double>(now_.coefficients.size() + now_.effects.size());
  double squares = errors.weighted(now_.reciprocity) +
                   now_.coefficients.dot(data_.coefficient_precision * now_.coefficients) +
                   cross_product(now_.effects, now_.effects).cwiseProduct(now_.effect_precision).sum();
  double cross = 0;
  if (!data_.directed()) {
    count += static_cast<double>(rank);
    squares += now_.eigenvalues.squaredNorm();
  } else if (rank > 0) {
    const Matrix terms = cross_product(now_.positions, now_.positions).cwiseProduct(now_.position_precision);
    count += static_cast<double>(rank * data_.actors);
    squares += terms.topLeftCorner(rank, rank).sum();
    cross = terms.topRightCorner(rank, rank).sum();
  }
  const double factor = std::sqrt(draw_chi_squared(count, random_) / squares);
  if (random_.uniform() >= std::exp((1 - factor) * cross)) return 1;
  latent_ *= factor;
  now_.coefficients *= factor;
  now_.effects *= factor;
  if (rank == 0) return factor;
  multiplicative_ *= factor;
  if (data_.directed()) {
    now_.positions.leftCols(rank) *= factor;
  } else {
    now_.eigenvalues *= factor;
  }
  return factor;
}

void AmeGibbs::draw_error_covariance(const ErrorSums& errors) {
  const double pairs = data_.pairs();
  if (!data_.binary()) {
    now_.variance = (1 + errors.weighted(now_.reciprocity)) /
                    draw_chi_squared(1 + (pairs * static_cast<double>(data_.sides)), random_);
  }
  if (!data_.directed()) return;

  // Metropolis steps on atanh ρ, whose spread hardly depends on ρ.
  const ErrorSums scaled{errors.squares / now_.variance, errors.products / now_.variance};
  const auto log_density = [&](double rho) {
    return (((1 - pairs) * std::log1p(-rho * rho)) - scaled.weighted(rho)) / 2;
  };
  const auto try_near = [&](double centre, double step) {
    const double rho = std::tanh(centre + (step * draw_normal(random_) / std::sqrt(pairs)));
    if (std::log(random_.uniform()) < log_density(rho) - log_density(now_.reciprocity)) now_.reciprocity = rho;
  };
  if (!data_.binary() || now_.sweep < 20) {
    for (int count = 0; count < 16; ++count) try_near(std::atanh(now_.reciprocity), count % 4 == 0 ? 10 : 2);
    return;
  }
  // Over-relaxation: a reflection about the mode, found by Fisher scoring.
  double mode = 2 * scaled.products / scaled.squares;
  for (int count = 0; count < 3; ++count) {
    const double rise =
        scaled.products + (((pairs * (1 - (mode * mode))) - scaled.squares) * mode / (1 + (mode * mode)));
    mode = std::clamp(mode + (rise / pairs), -0.9999, 0.9999);
  }
  try_near((2 * std::atanh(mode)) - std::atanh(now_.reciprocity), 0.3);
}

Matrix AmeGibbs::error_precision() const {
  const double own = 1 / (now_.variance * (1 - (now_.reciprocity * now_.reciprocity)));
  Matrix precision = Matrix::Constant(data_.sides, data_.sides, -now_.reciprocity * own);
  precision.diagonal().setConstant(own);
  return precision;
}

void AmeGibbs::weigh_residuals(const Matrix& means, const Matrix& precision) {
  weighted_ = precision(0, 0) * (latent_ - means);
  if (!data_.directed()) return;
  for (Eigen::Index second = 1; second < data_.actors; ++second) {
    for (Eigen::Index first = 0; first < second; ++first) {
      const double up = weighted_(first, second);
      weighted_(first, second) -= now_.reciprocity * weighted_(second, first);
      weighted_(second, first) -= now_.reciprocity * up;
    }
  }
}

}  // namespace ergmpi
