#include "engine/valued/valued_fit.hpp"

#include <algorithm>
#include <cmath>

#include "engine/estimation/direct_fit.hpp"
#include "engine/estimation/extremes.hpp"
#include "engine/estimation/mcmle.hpp"
#include "engine/support/error.hpp"
#include "engine/valued/count_design.hpp"
#include "engine/valued/count_likelihood.hpp"
#include "engine/valued/far_networks.hpp"
#include "engine/valued/guides.hpp"

namespace ergmpi {
namespace {

/// Sets the free coefficients of one form so that every dyad's tilt is as near `tilt` as least squares can bring it.
void aim_tilts(Fitting& fitting, std::uint32_t form, double tilt) {
  const auto& rules = fitting.model.from_structure<ValuedModel>();
  const auto& design = fitting.model.from_observed<CountDesign>();
  Indices free = fitting.free_independent();
  std::erase_if(free, [&](Eigen::Index index) { return rules.form_of[index] != form; });
  if (free.empty()) return;
  const std::vector<double> weights = fitting.model.weights(fitting.fit.estimate);
  Expansion sums(std::ssize(weights));
  for (std::uint32_t group = 0; group < design.size(); ++group) {
    const RowView row = design.row(group);
    const double gap = tilt - rules.tilts(row, weights)[form];
    if (design.seen(group).empty() || std::abs(gap) > overwhelming / 1e3) continue;
    for (const auto& [index, weight] : row) {
      sums.gradient[index] += weight * gap;
      for (const auto& [other, other_weight] : row) sums.information(other, index) += weight * other_weight;
    }
  }
  const Expansion own = sums.restricted_to(free);
  if (!find_dependence(own.information)) fitting.advance(free, solve_symmetric(own.information, own.gradient));
}

/// The tilt of the value itself under which the reference has about that mean.
double tilt_for_mean(const Reference& reference, double mean) {
  switch (reference.kind()) {
    case Reference::Kind::poisson:
      return std::log(mean);
    case Reference::Kind::binomial:
      return std::log(mean / std::max(reference.most() - mean, 0.01));
    case Reference::Kind::geometric:
      return -std::log1p(1 / mean);
    default:
      return std::log1p(1 / std::max(reference.most() - mean, 0.01)) -
             std::log1p(1 / std::max(mean - reference.least(), 0.01));
  }
}

/// Starts from dyads that are all alike, with the observed mean and share of zeros. From coefficients of 0, large
/// counts would be too unlikely for Newton's method, and geometric ones would have no distribution.
void start_at_mean(Fitting& fitting, const Survey& survey) {
  const auto& rules = fitting.model.from_structure<ValuedModel>();
  const double share = (survey.ties + 0.5) / (survey.dyads + 1);
  const double mean = std::max(rules.mean_value, 1.0);
  const auto hurdle = std::ranges::find_if(rules.forms, [&](const ValueForm& form) {
    return form.kind == ValueForm::Kind::interval && form(0) != form(1) && form(1) == form(std::round(mean));
  });
  std::vector<double> tilts(rules.forms.size());
  tilts[0] = tilt_for_mean(rules.reference, hurdle == rules.forms.end() ? share * mean : mean);
  aim_tilts(fitting, 0, tilts[0]);
  if (hurdle == rules.forms.end()) return;
  const double log_odds = std::log(share / (1 - share)) - rules.law(tilts, 0, 1).log_total;
  aim_tilts(fitting, static_cast<std::uint32_t>(hurdle - rules.forms.begin()),
            log_odds * ((*hurdle)(1) - (*hurdle)(0)));
}

/// A form that outgrows the counts starts on the edge of the coefficients with a finite normaliser. Only once the
/// others are fitted does Newton's step lead inwards whenever the estimate lies there.
void fit_slow_forms_first(Fitting& fitting, const CountLikelihood& likelihood) {
  const auto& rules = fitting.model.from_structure<ValuedModel>();
  Indices slow = fitting.free_independent();
  const auto is_fast = [&](Eigen::Index index) { return rules.forms[rules.form_of[index]](1e6) > 2e6; };
  if (rules.reference.bounded() || std::erase_if(slow, is_fast) == 0) return;
  const Maximum maximum = likelihood.maximise(fitting.model.weights(fitting.fit.estimate), slow);
  for (std::size_t k = 0; k < slow.size() && maximum.found(); ++k)
    fitting.fit.estimate[slow[k]] = as_span(maximum.at)[k];
}

/// From changes to a sample of the observed ties: small ones give the units, and fresh draws the variances.
Scales measure_scales(const Fitting& fitting, std::span<const double> coefficients) {
  constexpr std::size_t most_ties = 20'000;
  const Model& model = fitting.model;
  ValuedState state(model, {{coefficients.begin(), coefficients.end()}, {}, false}, model.observed());
  const Reference& reference = state.rules().reference;
  const Guides guides(state);
  Random random(fitting.options.sampling.seed.then("scales"));
  const auto fresh_value = [&](Dyad dyad) {
    if (reference.continuous()) return random.uniform();
    const Guide& guide = guides.of(dyad);
    return reference.least() == 0 && random.uniform() * (1 + guide.odds()) < 1 ? 0 : guide.draw(random);
  };

  Scales scales{std::vector<double>(model.size()), std::vector<double>(model.size()),
                static_cast<double>(model.ties().size())};
  std::vector<double> moves(model.size());
  const std::size_t stride = 1 + (model.ties().size() / most_ties);
  for (std::size_t k = 0; k < model.ties().size(); k += stride) {
    const Dyad tie = model.ties()[k];
    const double from = state.graph().at(tie);
    state.examine(tie, from, fresh_value(tie));
    state.for_each_change(
        [&](std::uint32_t index, double step) { scales.spreads[index] += static_cast<double>(stride) * step * step; });
    state.examine(tie, from,
                  from >= reference.least() + 0.5 ? std::max(from - 1, 0.0) : std::min(from + 1, reference.most()));
    state.for_each_change([&](std::uint32_t index, double step) {
      scales.units[index] += step * step;
      moves[index] += step != 0 ? 1 : 0;
    });
  }
  for (std::size_t index = 0; index < model.size(); ++index) {
    scales.units[index] = moves[index] > 0 ? std::sqrt(scales.units[index] / moves[index]) : 1;
    scales.spreads[index] += std::pow(scales.units[index], 2);
  }
  return scales;
}

void sample_from(Fitting& fitting, const IndependentFit& base) {
  Fit& fit = fitting.fit;
  for (const Eigen::Index index : fitting.free) fit.estimate[index] = base.coefficients[index];
  const auto refuse_infinite_normaliser = [&] {
    const std::string diagnosis = infinite_normaliser(fitting.model, {fit.estimate, fit.taper, false});
    if (!diagnosis.empty()) throw FitFailure(Outcome::degenerate, diagnosis);
  };
  fit_by_sampling(fitting,
                  {measure_scales(fitting, base.coefficients), fit.estimate, base, refuse_infinite_normaliser});
}

/// With every coefficient at 0 the values are uniform, which is the one exact model.
void fit_shares(Fitting& fitting) {
  const Network& network = fitting.model.network();
  for_each_dyad(network.shape, [&](Dyad dyad) {
    const bool seen = fitting.model.constraints().is_free(dyad) && !std::ranges::binary_search(network.missing, dyad);
    fitting.fit.dyads += seen ? 1 : 0;
  });
  fitting.fit.null_loglik = 0;
  sample_from(fitting, {std::vector<double>(fitting.model.size())});
}

void fit_counts(Fitting& fitting) {
  Fit& fit = fitting.fit;
  CountLikelihood likelihood(fitting.shared, fitting.team);
  const Survey survey = hold_extremes(fitting, likelihood, fit.observed);
  fit.dyads = survey.dyads;
  fit.null_loglik = likelihood.at(std::vector<double>(fit.names.size())).value;
  if (std::isinf(fit.null_loglik)) fit.null_loglik = Fit::undefined;

  start_at_mean(fitting, survey);
  fit_slow_forms_first(fitting, likelihood);
  if (fit.method == Method::exact) {
    fit_design(fitting, likelihood);
  } else {
    sample_from(fitting, fit_independent_terms(fitting, likelihood));
  }
}

}  // namespace

Method choose_valued_method(const Model& model, const FitOptions& options) {
  require_reference(model);
  if (options.method == Method::mple || !options.target_statistics.empty()) {
    throw InputError("--method mple and --target-stats are for binary ties, not with --response.");
  }
  const Reference& reference = model.from_structure<ValuedModel>().reference;
  if (reference.least() > 0 && model.ties().empty())
    throw InputError("The reference allows no count of 0, yet all are.");
  const bool exact = model.dependence() == Dependence::none && !reference.continuous() && !options.taper;
  if (options.method == Method::exact && !exact) {
    throw InputError("Valued ties have an exact fit only if they are independent counts. Use --method mcmle.");
  }
  return exact && options.method != Method::mcmle ? Method::exact : Method::mcmle;
}

void fit_valued(Fitting& fitting) {
  (fitting.model.from_structure<ValuedModel>().reference.continuous() ? fit_shares : fit_counts)(fitting);
}

}  // namespace ergmpi
