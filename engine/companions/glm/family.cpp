#include "engine/companions/glm/family.hpp"

#include <boost/math/special_functions/gamma.hpp>
#include <fmt/format.h>

#include "engine/model/model.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {

std::string objection_to_value(Family family, double value) {
  constexpr double largest = 1e100;  // its square must be safe to sum
  if (family == Family::binomial && value != 0 && value != 1) {
    return "is not 0 or 1. Use --tie to model whether it is 0, or another --family";
  }
  if (family == Family::poisson && value < 0) return "is negative, and a count cannot be. Try --family gaussian";
  return std::abs(value) < largest ? "" : "is too large to fit. Rescale the response";
}

ResponseSummary::ResponseSummary(Family law, std::span<const NamedNetwork> periods) : family(law) {
  double zeros = 0;
  for (const auto& [name, network] : periods) {
    const std::uint64_t observed = network.shape.dyad_count() - network.missing.size();
    rows += static_cast<double>(observed);
    zeros += static_cast<double>(observed - network.ties.size());
    for (std::size_t tie = 0; tie < network.ties.size(); ++tie) {
      mean += tie_value(network, tie);
      if (family == Family::poisson) log_factorials += boost::math::lgamma(1 + tie_value(network, tie));
    }
  }
  if (rows == 0) throw InputError("No dyad is observed.");
  mean /= rows;
  variance = zeros * mean * mean / rows;
  for (const auto& [name, network] : periods) {
    for (std::size_t tie = 0; tie < network.ties.size(); ++tie) {
      variance += std::pow(tie_value(network, tie) - mean, 2) / rows;
    }
  }
  if (std::sqrt(variance) <= 1e-12 * std::abs(mean)) {
    throw InputError(fmt::format("Every observed dyad has the value {:.6g}, so there is nothing to explain.", mean));
  }
}

double ResponseSummary::intercept() const {
  if (family == Family::gaussian) return mean;
  return std::log(family == Family::poisson ? mean : mean / (1 - mean));
}

Model covariate_model(Network network, const std::string& formula) {
  network.response = {};
  Model model({std::move(network), formula, {}});
  for (const PlacedTerm& term : model.terms()) {
    if (term.dependence == Dependence::none) continue;
    throw InputError(
        fmt::format("{} depends on other ties, so it cannot be a covariate. This model has its own account of the "
                    "dependence: leave the term out, or use 'ergmpi fit'.",
                    term.text));
  }
  return model;
}

}  // namespace ergmpi
