#include "engine/companions/glm/glm_fit.hpp"

#include <utility>

namespace ergmpi {

GlmFit::GlmFit(const ResponseSummary& response, std::vector<std::string> coefficients)
    : family(response.family),
      names(std::move(coefficients)),
      estimate(names.size(), undefined),
      offset(names.size()),
      classical_vcov(names.size() * names.size(), undefined),
      robust_vcov(classical_vcov),
      rows(response.rows) {}

std::vector<double> standard_errors(const std::vector<double>& covariance) {
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(covariance.size())));
  std::vector<double> errors(size);
  for (std::size_t index = 0; index < size; ++index) {
    const double variance = covariance[index * (size + 1)];
    errors[index] = variance > 0 ? std::sqrt(variance) : GlmFit::undefined;
  }
  return errors;
}

}  // namespace ergmpi
