#include "io/result/fit_record.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/support/quantile.hpp"
#include "io/result/chain_record.hpp"

namespace ergmpi {
namespace {

constexpr std::array<std::string_view, 4> method_names{"auto", "exact", "mple", "mcmle"};
constexpr std::array<std::string_view, 5> outcome_names{"converged", "not_identified", "recedes", "degenerate",
                                                        "not_converged"};

constexpr std::array<std::pair<const char*, std::vector<double> Fit::*>, 4> per_coefficient_fields{
    {{"estimate", &Fit::estimate},
     {"std_error", &Fit::std_error},
     {"mc_error", &Fit::mc_error},
     {"observed", &Fit::observed}}};
constexpr std::array<std::pair<const char*, double Fit::*>, 6> scalar_fields{
    {{"loglik", &Fit::loglik},
     {"loglik_mc_error", &Fit::loglik_mc_error},
     {"null_loglik", &Fit::null_loglik},
     {"aic", &Fit::aic},
     {"bic", &Fit::bic},
     {"dyads", &Fit::dyads}}};

template <class Enum>
Enum read_choice(const Group& group, const std::string& attribute, std::span<const std::string_view> names) {
  const auto found = std::find(names.begin(), names.end(), group.get<std::string>(attribute));
  if (found == names.end()) group.refuse("the fit's " + attribute + " is unknown");
  return static_cast<Enum>(found - names.begin());
}

/// A fit that failed early has computed only some of its vectors.
std::vector<double> or_undefined(const std::vector<double>& values, std::size_t size) {
  return values.empty() ? std::vector<double>(size, Fit::undefined) : values;
}

void write_samples(const Group& result, const std::string& name, const std::vector<SampleRecord>& samples) {
  if (samples.empty()) return;
  const Group group = result.create_group(name);
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const Group member = group.create_group(std::to_string(index + 1));
    member.set("interval", samples[index].interval);
    member.write("coefficients", samples[index].coefficients);
    write_draws(member, samples[index].draws);
  }
}

/// With each coefficient's 95% percentile interval.
void write_bootstrap(const Group& group, const std::vector<double>& replicates, std::size_t size) {
  const std::size_t count = replicates.size() / size;
  group.write<double>("replicates", replicates, {count, size});
  std::vector<double> lower(size, Fit::undefined);
  std::vector<double> upper = lower;
  std::vector<double> sorted(count);
  for (std::size_t index = 0; index < size; ++index) {
    if (std::isnan(replicates[index])) continue;
    for (std::size_t row = 0; row < count; ++row) sorted[row] = replicates[(row * size) + index];
    std::ranges::sort(sorted);
    lower[index] = quantile_of(sorted, 0.025);
    upper[index] = quantile_of(sorted, 0.975);
  }
  group.write("lower", lower);
  group.write("upper", upper);
}

}  // namespace

std::string_view method_name(Method method) { return method_names.at(static_cast<std::size_t>(method)); }

std::string_view outcome_name(Outcome outcome) { return outcome_names.at(static_cast<std::size_t>(outcome)); }

void write_fit(const Group& result, const Fit& fit, bool targeted) {
  const Group group = result.create_group("fit");
  const std::size_t size = fit.names.size();
  group.set("method", method_name(fit.method));
  group.set("converged", fit.outcome == Outcome::converged);
  group.set("outcome", outcome_name(fit.outcome));
  group.set("diagnosis", fit.diagnosis);
  group.set("loglik_is_relative", fit.loglik_is_relative);
  group.set("targeted", targeted);
  group.set("proposals", fit.proposals);
  group.write("names", fit.names);
  group.write_flags("offset", fit.offset.empty() ? std::vector<bool>(size) : fit.offset);
  for (const auto& [name, field] : per_coefficient_fields) group.write(name, or_undefined(fit.*field, size));
  if (!fit.naive_std_error.empty()) group.write("naive_std_error", fit.naive_std_error);
  group.write<double>("vcov", or_undefined(fit.covariance, size * size), {size, size});
  for (const auto& [name, field] : scalar_fields) group.write_scalar(name, fit.*field);
  write_taper(group, fit.taper);
  if (!fit.replicates.empty()) write_bootstrap(group.create_group("bootstrap"), fit.replicates, size);

  if (fit.sample.draws.total() > 0) {
    const std::vector<std::string> sampled(fit.names.begin(), fit.names.begin() + std::ssize(fit.sample.coefficients));
    write_chains(result, sampled, fit.sample.draws, fit.summaries, fit.sample.interval);
    result.group("chains").write("coefficients", fit.sample.coefficients);
  }
  write_samples(result, "iterations", fit.iterations);
  write_samples(result, "bridges", fit.bridges);
}

Fit read_fit(const Group& result) {
  const Group group = result.group("fit");
  Fit fit;
  fit.method = read_choice<Method>(group, "method", method_names);
  fit.outcome = read_choice<Outcome>(group, "outcome", outcome_names);
  fit.diagnosis = group.get<std::string>("diagnosis");
  fit.loglik_is_relative = group.get<bool>("loglik_is_relative");
  fit.proposals = group.get<std::uint64_t>("proposals");
  fit.names = group.read<std::string>("names");
  const std::size_t size = fit.names.size();
  fit.offset = group.read_flags("offset", size);
  for (const auto& [name, field] : per_coefficient_fields) fit.*field = group.read<double>(name, size);
  if (group.has("naive_std_error")) fit.naive_std_error = group.read<double>("naive_std_error", size);
  for (const auto& [name, field] : scalar_fields) fit.*field = group.read_scalar<double>(name);
  fit.taper = read_taper(group, size);
  return fit;
}

bool is_targeted(const Group& result) { return result.group("fit").get<bool>("targeted"); }

bool holds_failed_fit(const Group& result) { return result.has("fit") && !result.group("fit").get<bool>("converged"); }

}  // namespace ergmpi
