#include "engine/companions/glm/conclusion.hpp"

#include <fmt/format.h>
#include <numbers>

#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

std::vector<std::string> names_involved(std::span<const std::string> names, const Indices& free,
                                        const Vector& weights) {
  std::vector<std::string> involved;
  for (std::size_t k = 0; k < free.size(); ++k) {
    if (as_span(weights)[k] != 0) involved.push_back(names[free[k]]);
  }
  return involved;
}

void place_covariance(const Matrix& part, const Indices& free, std::size_t size, std::vector<double>& whole) {
  const auto side = static_cast<Eigen::Index>(size);
  Eigen::Map<Matrix>(whole.data(), side, side)(free, free) = (part + part.transpose()) / 2;
}

}  // namespace

Expansion as_objective(const Expansion& sum, const Indices& free, const ResponseSummary& response) {
  Expansion objective(std::ssize(free));
  objective.add(sum.restricted_to(free), 1 / response.scale());
  return objective;
}

std::string diagnose_dependence(std::span<const std::string> names, const Indices& free, const Vector& combination) {
  std::vector<std::string> others = names_involved(names, free, combination);
  const std::string last = others.back();
  others.pop_back();
  if (others.empty()) return fmt::format("The model is not identified: {} is 0 for every dyad. Remove it.", last);
  return fmt::format("The model is not identified: {} is a linear combination of {}. Remove one of them.", last,
                     list_names(others));
}

std::string diagnose(std::span<const std::string> names, const Indices& free, const Maximum& maximum) {
  if (maximum.kind == Maximum::Kind::flat) return diagnose_dependence(names, free, maximum.direction);
  if (maximum.direction.size() == 0) return "The likelihood overflows. Rescale the covariates or the offsets.";
  return fmt::format(
      "The likelihood has no maximum: a combination of {} predicts some dyads perfectly (separation), so those "
      "coefficients grow without bound. Remove one of them, or merge its rare levels.",
      list_names(names_involved(names, free, maximum.direction)));
}

void conclude(GlmFit& fit, const ResponseSummary& response, const Indices& free, const Expansion& objective,
              const Matrix& score_covariance) {
  double dispersion = 1;
  if (response.family == Family::gaussian) {
    const double squares = -2 * objective.value * response.scale();
    const double freedom = response.rows - static_cast<double>(free.size());
    if (freedom < 1 || squares < 1e-20 * response.rows * response.variance) {
      fit.diagnosis = "The covariates reproduce the response exactly. Remove any that is the response itself.";
      return;
    }
    fit.residual_variance = dispersion = squares / freedom;
    fit.loglik = -response.rows / 2 * (1 + std::log(2 * std::numbers::pi * squares / response.rows));
  } else {
    fit.loglik = objective.value - response.log_factorials;
  }
  const Matrix bread = invert_symmetric(objective.information) / response.scale();
  place_covariance(dispersion * bread, free, fit.names.size(), fit.classical_vcov);
  place_covariance(product(bread, product(score_covariance, bread)), free, fit.names.size(), fit.robust_vcov);
}

Matrix covariance_among(const std::vector<double>& covariance, const Indices& chosen) {
  const Eigen::Index size = std::lround(std::sqrt(covariance.size()));
  return Eigen::Map<const Matrix>(covariance.data(), size, size)(chosen, chosen);
}

}  // namespace ergmpi
