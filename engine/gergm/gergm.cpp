#include "engine/gergm/gergm.hpp"

#include <algorithm>
#include <cmath>

#include "engine/estimation/newton.hpp"
#include "engine/estimation/profile.hpp"
#include "engine/parallel/team.hpp"
#include "engine/valued/valued_state.hpp"

namespace ergmpi {
namespace {

class RegressionProfile final : public Profile {
 public:
  RegressionProfile(const Model& model, const Marginal& marginal) : model_(model), marginal_(marginal) {
    best_.at = marginal.start();
  }

  Observation observe(std::span<const double> weights) override {
    best_ = maximise([&](const Vector& parameters) { return expand(parameters, as_vector(weights)); }, best_.at);
    const Reading reading = read(best_.at);
    drift_ = solve_symmetric(best_.expansion.information, reading.slopes);
    return {reading.statistics, cross_product(reading.slopes, drift_)};
  }

  /// At the weights last observed.
  [[nodiscard]] const Maximum& best() const { return best_; }
  /// The slopes of the best parameters in the weights.
  [[nodiscard]] const Matrix& drift() const { return drift_; }

 private:
  struct Reading {
    Marginal::Point point;
    std::vector<double> statistics;
    Matrix slopes;  ///< by parameter and statistic
  };

  [[nodiscard]] Reading read(const Vector& parameters) const {
    Marginal::Point point = marginal_.at(parameters);
    ValuedNetwork network(model_, point.shares, model_.initial_coefficients());
    // Central differences, which are exact unless a term is damped.
    constexpr double step = 1e-3;
    Matrix in_shares = Matrix::Zero(point.share_slopes.rows(), std::ssize(model_.names()));
    for (Eigen::Index k = 0; k < in_shares.rows(); ++k) {
      const double share = point.shares.values[k];
      for (const double offset : {step * share, -step * share}) {
        network.examine(point.shares.dyads[k], share, share + offset);
        network.for_each_change(
            [&](std::uint32_t index, double change) { in_shares(k, index) += change / (2 * offset); });
      }
    }
    Matrix slopes = cross_product(point.share_slopes, in_shares);
    return {std::move(point), network.statistics(), std::move(slopes)};
  }

  [[nodiscard]] Expansion expand(const Vector& parameters, const Vector& weights) const {
    const auto gradient = [&](const Reading& reading) -> Vector {
      return reading.point.score + product(reading.slopes, weights);
    };
    const Reading here = read(parameters);
    Expansion expansion(parameters.size());
    expansion.value = here.point.log_jacobian + weights.dot(as_vector(here.statistics));
    expansion.gradient = gradient(here);
    constexpr double step = 1e-5;
    Matrix halves(parameters.size(), parameters.size());
    for (Eigen::Index k = 0; k < parameters.size(); ++k) {
      const Vector nearby = parameters + (step * Vector::Unit(parameters.size(), k));
      halves.col(k) = (expansion.gradient - gradient(read(nearby))) / (2 * step);
    }
    expansion.information = halves + halves.transpose();
    // Far from its maximum the likelihood need not be concave, and the regression's expected information stands in.
    if (!is_positive_definite(expansion.information)) {
      expansion.information = Matrix::Identity(parameters.size(), parameters.size()) * here.point.share_slopes.rows();
    }
    return expansion;
  }

  const Model& model_;
  const Marginal& marginal_;
  Maximum best_;
  Matrix drift_;
};

/// The fit's covariance is the inverse of the profile's information, so it is the θ block of the joint one. The
/// regression's coefficients vary as they would at a known θ, and also follow θ.
void add_joint_errors(Fit& fit, const Marginal& marginal, const RegressionProfile& profile) {
  const auto own = std::ssize(fit.std_error);
  const Matrix slopes = marginal.coefficient_slopes(profile.best().at);
  const Eigen::Index size = own + slopes.rows();
  const auto known = [](double value) { return std::isnan(value) ? 0 : value; };  // an offset has no error
  const Matrix of_model = Eigen::Map<const Matrix>(fit.covariance.data(), own, own).unaryExpr(known);
  Matrix follow(own, size);
  follow << Matrix::Identity(own, own), product(slopes, profile.drift()).transpose();
  Matrix joint = cross_product(follow, product(of_model, follow));
  joint.bottomRightCorner(slopes.rows(), slopes.rows()) +=
      product(slopes, solve_symmetric(profile.best().expansion.information, slopes.transpose()));

  // The Monte Carlo errors of θ are correlated about as its estimates are.
  const Matrix by_chance =
      as_vector(fit.mc_error).cwiseQuotient(as_vector(fit.std_error)).unaryExpr(known).asDiagonal() * follow;
  const Matrix of_chance = cross_product(by_chance, product(of_model, by_chance));
  for (Eigen::Index k = own; k < size; ++k) {
    fit.std_error.push_back(std::sqrt(joint(k, k)));
    fit.mc_error.push_back(std::sqrt(of_chance(k, k)));
  }
  for (Eigen::Index k = 0; k < own; ++k) {
    if (std::isnan(fit.std_error[k])) joint.row(k) = joint.col(k).setConstant(Fit::undefined);
  }
  fit.covariance.assign(joint.data(), joint.data() + joint.size());
}

}  // namespace

Network with_shares(Network network, TieList shares) {
  network.ties = std::move(shares.dyads);
  network.response = {network.response.name, std::string(Reference::unit_name), std::move(shares.values)};
  return network;
}

Gergm fit_gergm(const Shared<Model>& model, const Marginal& marginal, const FitOptions& options, Team& team,
                Observer& observer) {
  RegressionProfile profile(*model, marginal);
  Fit fit = ergmpi::fit(model, options, team, observer, &profile);
  if (fit.outcome == Outcome::converged && !profile.best().found()) {
    fit.outcome = Outcome::not_converged;
    fit.diagnosis = "The regression has no clear maximum at these coefficients. Try another --transform.";
  }
  Marginal::Point point = marginal.at(profile.best().at);
  const Vector coefficients = marginal.coefficients(profile.best().at);
  const std::size_t size = fit.names.size() + marginal.names().size();
  if (fit.outcome == Outcome::converged) {
    add_joint_errors(fit, marginal, profile);
  } else {
    fit.std_error = fit.mc_error = std::vector(size, Fit::undefined);
    fit.covariance.clear();
  }
  fit.names.insert(fit.names.end(), marginal.names().begin(), marginal.names().end());
  fit.estimate.insert(fit.estimate.end(), coefficients.begin(), coefficients.end());
  fit.observed.resize(size, Fit::undefined);
  fit.offset.resize(size);
  fit.loglik += point.log_jacobian;
  fit.null_loglik = Fit::undefined;
  set_criteria(fit, static_cast<double>(std::ranges::count(fit.offset, false)));
  return {std::move(fit), std::move(point.shares)};
}

}  // namespace ergmpi
