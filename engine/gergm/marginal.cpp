#include "engine/gergm/marginal.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <numbers>

#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/valued/valued_model.hpp"

namespace ergmpi {
namespace {

struct Residual {
  double share;
  double log_density;
  double score;  ///< the slope of the log-density
};

Residual standard_residual(bool cauchy, double u) {
  using std::numbers::pi;
  if (cauchy) return {std::atan2(1, -u) / pi, -std::log(pi * (1 + (u * u))), -2 * u / (1 + (u * u))};
  return {std::erfc(-u / std::numbers::sqrt2) / 2, -((u * u) + std::log(2 * pi)) / 2, -u};
}

}  // namespace

Marginal::Marginal(const Network& network, const std::string& formula, TieTransform transform, Observer& observer)
    : transform_(transform) {
  const Matrix covariates = read_covariates(network, formula, observer);
  read_values(network, observer);
  const Matrix squares = cross_product(covariates, covariates) / static_cast<double>(dyads_.size());
  if (const auto combination = find_dependence(squares)) {
    Eigen::Index last = combination->size() - 1;
    while ((*combination)[last] == 0) --last;
    throw InputError(fmt::format("In --marginal, {} adds nothing to the terms before it. Remove it.", names_[last]));
  }
  names_.emplace_back("scale");
  whitening_ = whitening(squares);
  covariates_ = product(covariates, whitening_);
  fit_start();
}

Matrix Marginal::read_covariates(const Network& network, const std::string& formula, Observer& observer) {
  ModelSpec spec{network, formula, {}};
  spec.network.response = {};
  const Model model(std::move(spec));
  for (const PlacedTerm& term : model.terms()) {
    if (term.dependence != Dependence::none || !term.offset.empty()) {
      throw InputError(fmt::format("--marginal takes dyad-independent terms with no offset, and not {}.", term.text));
    }
    for (const std::string& note : term.notes) observer.note(note);
    for (const std::string& warning : term.warnings) observer.warn(warning);
  }
  names_ = model.names();
  require_memory(static_cast<double>(network.shape.dyad_count()) * (200 + (48 * static_cast<double>(model.size()))),
                 "A GERGM, in which every dyad has a value,");
  for_each_dyad(network.shape, [&](Dyad dyad) { dyads_.push_back(dyad); });
  Matrix covariates = Matrix::Zero(std::ssize(dyads_), std::ssize(names_));
  SparseRow row;
  for (Eigen::Index k = 0; k < covariates.rows(); ++k) {
    row.clear();
    model.append_dyad_weights(dyads_[k], row);
    for (const SparseEntry& entry : row) covariates(k, entry.index) += entry.value;
  }
  return covariates;
}

void Marginal::read_values(const Network& network, Observer& observer) {
  const auto pair = [&](Dyad dyad) {
    return fmt::format("'{}' and '{}'", network.labels[dyad.tail], network.labels[dyad.head]);
  };
  if (!network.missing.empty()) {
    throw InputError(
        fmt::format("A GERGM needs every dyad's value, but that of {} is unobserved.", pair(network.missing[0])));
  }
  values_ = Vector::Zero(std::ssize(dyads_));
  for (std::size_t k = 0, tie = 0; k < dyads_.size(); ++k) {
    double& value = values_[static_cast<Eigen::Index>(k)];
    if (tie < network.ties.size() && network.ties[tie] == dyads_[k]) value = network.response.values[tie++];
    if (!transform_.logarithmic) continue;
    if (value <= 0)
      throw InputError(fmt::format("A logarithmic --transform needs a positive value for {}.", pair(dyads_[k])));
    value = std::log(value);
  }
  if (const std::size_t zeros = dyads_.size() - network.ties.size(); 10 * zeros > dyads_.size()) {
    observer.warn(
        fmt::format("{} of the {} dyads are 0 or have no row, yet a GERGM takes the values to be continuous. If "
                    "they are counts, use `ergmpi fit` with --response and --reference.",
                    zeros, dyads_.size()));
  }
}

// Least squares, and for Cauchy errors the EM algorithm from there, which cannot overshoot as Newton's method can.
void Marginal::fit_start() {
  const auto dyads = static_cast<double>(dyads_.size());
  const double least_scale = 1e-9 * values_.cwiseAbs().maxCoeff();
  Vector weights = Vector::Ones(values_.size());
  Vector slopes;
  for (int round = 0; round < 500; ++round) {
    const Matrix weighted = weights.asDiagonal() * covariates_;
    slopes = solve_symmetric(cross_product(weighted, covariates_), cross_product(weighted, values_));
    const Vector squares = (values_ - product(covariates_, slopes)).cwiseAbs2();
    const double last = std::exchange(unit_, std::sqrt(weights.dot(squares) / (round == 0 ? dyads : weights.sum())));
    if (!(unit_ > least_scale)) {
      throw InputError(
          "The scale would be 0, because the regression meets at least half the values exactly. A GERGM is for "
          "continuous values.");
    }
    if (!transform_.cauchy || (round > 0 && std::abs(unit_ / last - 1) < 1e-4)) break;
    weights = (1 + (squares / (unit_ * unit_)).array()).inverse();
  }
  start_ = Vector::Zero(slopes.size() + 1);
  start_.head(slopes.size()) = slopes / unit_;
}

Marginal::Point Marginal::at(const Vector& parameters) const {
  const Eigen::Index slopes = covariates_.cols();
  const double shrink = std::exp(-parameters[slopes]);
  const Vector residuals = shrink * ((values_ / unit_) - product(covariates_, parameters.head(slopes)));
  Matrix residual_slopes(residuals.size(), slopes + 1);
  residual_slopes << -shrink * covariates_, -residuals;

  const auto dyads = static_cast<double>(dyads_.size());
  Point point{{dyads_}, dyads * std::log(shrink / unit_), {}, {}};
  if (transform_.logarithmic) point.log_jacobian -= values_.sum();
  Vector scores(residuals.size());
  Vector densities(residuals.size());
  for (Eigen::Index k = 0; k < residuals.size(); ++k) {
    const Residual residual = standard_residual(transform_.cauchy, residuals[k]);
    point.shares.values.push_back(std::max(residual.share, 1e-100));  // so that every dyad stays a tie
    point.log_jacobian += residual.log_density;
    scores[k] = residual.score;
    densities[k] = std::exp(residual.log_density);
  }
  point.score = cross_product(residual_slopes, scores);
  point.score[slopes] -= dyads;
  point.share_slopes = densities.asDiagonal() * residual_slopes;
  return point;
}

Vector Marginal::coefficients(const Vector& parameters) const {
  Vector result(parameters.size());
  result << product(whitening_, parameters.head(whitening_.cols())), std::exp(parameters[whitening_.cols()]);
  return unit_ * result;
}

Matrix Marginal::coefficient_slopes(const Vector& parameters) const {
  const Eigen::Index slopes = whitening_.cols();
  Matrix result = Matrix::Zero(slopes + 1, slopes + 1);
  result.topLeftCorner(slopes, slopes) = whitening_;
  result(slopes, slopes) = std::exp(parameters[slopes]);
  return unit_ * result;
}

}  // namespace ergmpi
