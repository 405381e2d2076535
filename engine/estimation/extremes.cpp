#include "engine/estimation/extremes.hpp"

#include <cmath>
#include <fmt/format.h>
#include <limits>

#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Whether a choice in the design moves the statistic in the same way whatever the other choices are.
bool is_separable(const Fitting& fitting, Eigen::Index index) {
  return fitting.is_independent(index) ||
         (fitting.fit.method == Method::exact && fitting.model.dependence() == Dependence::pair);
}

/// -1 if the statistic is at its least, 1 if at its greatest, else 0.
int extreme_side(const Fitting& fitting, const Survey& survey, Eigen::Index index, double attained) {
  const double observed = fitting.fit.observed[index];
  if (is_separable(fitting, index)) {
    const Survey::Statistic& statistic = survey.statistics[index];
    if (observed != attained) return 0;
    if (statistic.falls == 0 && (statistic.rises > 0 || observed == 0)) return -1;
    return statistic.rises == 0 && statistic.falls > 0 ? 1 : 0;
  }
  const PlacedTerm& term = fitting.model.term_of(index);
  const auto is_at = [&](const std::vector<double>& bounds) {
    return !bounds.empty() && std::abs(observed - bounds[index - term.first]) <= 1e-9 * (1 + std::abs(observed));
  };
  if (is_at(term.lowest)) return -1;
  return is_at(term.highest) ? 1 : 0;
}

void refuse_impossible_offsets(const Fitting& fitting, const Survey& survey) {
  if (survey.impossible == 0) return;
  std::vector<std::string> infinite;
  for (std::size_t index = 0; index < fitting.model.size(); ++index) {
    if (std::isinf(fitting.fit.estimate[index])) infinite.push_back(fitting.fit.names[index]);
  }
  throw InputError(
      fmt::format("The infinite offset of {} rules out the observed value of {} dyads. Correct the "
                  "network, or give a finite --offset-coef.",
                  list_names(infinite), survey.impossible));
}

}  // namespace

Survey hold_extremes(Fitting& fitting, const Likelihood& design, std::span<const double> attained) {
  Survey survey = design.survey(fitting.model.weights(fitting.fit.estimate));
  refuse_impossible_offsets(fitting, survey);

  Indices least;
  Indices greatest;
  for (const Eigen::Index index : fitting.free_but_decays()) {
    const int side = extreme_side(fitting, survey, index, attained[index]);
    if (side != 0) (side < 0 ? least : greatest).push_back(index);
  }
  hold_infinite(fitting, least, -1);
  hold_infinite(fitting, greatest, 1);
  if (!least.empty() || !greatest.empty()) survey = design.survey(fitting.model.weights(fitting.fit.estimate));

  for (const Eigen::Index index : fitting.free_but_decays()) {
    const Survey::Statistic& statistic = survey.statistics[index];
    const bool stuck = is_separable(fitting, index) ? statistic.rises + statistic.falls == 0 : survey.open_choices == 0;
    if (stuck && fitting.fit.observed[index] == attained[index]) hold_constant(fitting, index);
  }
  return survey;
}

void hold_infinite(Fitting& fitting, const Indices& coefficients, int side) {
  if (coefficients.empty()) return;
  std::vector<std::string> names;
  for (const Eigen::Index index : coefficients) {
    fitting.hold(index, side * unbounded);
    names.push_back(fitting.fit.names[index]);
  }
  fitting.observer.warn(fmt::format(
      "Observed at the {} possible value, so with a coefficient of {}: {}. The rest of the model is fitted among the "
      "networks that share that value.",
      side < 0 ? "smallest" : "largest", side < 0 ? "-Inf" : "+Inf", list_names(names, 20)));
}

void hold_constant(Fitting& fitting, Eigen::Index coefficient) {
  fitting.hold(coefficient, 0);
  fitting.observer.warn(fmt::format(
      "{} is the same in every network that the model allows, so it has no coefficient to estimate; it is held at 0.",
      fitting.fit.names[coefficient]));
}

}  // namespace ergmpi
