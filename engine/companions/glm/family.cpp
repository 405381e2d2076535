#include "engine/companions/glm/family.hpp"

#include <boost/math/special_functions/gamma.hpp>
#include <fmt/format.h>

#include "engine/model/model.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

void check_tie_value(const Network& network, std::size_t tie, Family family) {
  constexpr double largest = 1e100;  // its square must be safe to sum
  const double value = tie_value(network, tie);
  const char* fault = std::abs(value) < largest ? nullptr : "is too large to fit; rescale the response";
  if (family == Family::poisson && value < 0) fault = "cannot be a count; try --family gaussian";
  if (family == Family::binomial && value != 1)
    fault = "is not 0 or 1; use --tie for whether it is 0, or another --family";
  if (fault == nullptr) return;
  throw InputError(fmt::format("The value {} for '{}' and '{}' {}.", value, network.labels[network.ties[tie].tail],
                               network.labels[network.ties[tie].head], fault));
}

}  // namespace

ResponseSummary::ResponseSummary(Family law, std::span<const Network* const> networks) : family(law) {
  double zeros = 0;
  for (const Network* network : networks) {
    const std::uint64_t observed = network->shape.dyad_count() - network->missing.size();
    rows += static_cast<double>(observed);
    zeros += static_cast<double>(observed - network->ties.size());
    for (std::size_t tie = 0; tie < network->ties.size(); ++tie) {
      check_tie_value(*network, tie, family);
      mean += tie_value(*network, tie);
      if (family == Family::poisson) log_factorials += boost::math::lgamma(1 + tie_value(*network, tie));
    }
  }
  if (rows == 0) throw InputError("No dyad is observed.");
  mean /= rows;
  variance = zeros * mean * mean / rows;
  for (const Network* network : networks) {
    for (std::size_t tie = 0; tie < network->ties.size(); ++tie) {
      variance += std::pow(tie_value(*network, tie) - mean, 2) / rows;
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

void require_independent_terms(const Model& model) {
  for (const PlacedTerm& term : model.terms()) {
    if (term.dependence == Dependence::none) continue;
    throw InputError(
        fmt::format("{} depends on other ties, so it cannot be a covariate. This model has its own account of the "
                    "dependence: leave the term out, or use 'ergmpi fit'.",
                    term.text));
  }
}

}  // namespace ergmpi
