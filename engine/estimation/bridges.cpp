#include "engine/estimation/bridges.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/estimation/bridge_path.hpp"
#include "engine/estimation/quadrature.hpp"
#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {
namespace {

/// The rate's variance lies mostly in what a sweep renews, but a little may decay as slowly as the slowest statistic.
/// Means of long blocks show that part, which single draws would hide in noise.
double variance_of_mean_rate(std::vector<double> rates, std::size_t chains) {
  while (rates.size() > 300 && rates.size() > 16 * chains) rates = means_of_neighbours(rates, rates.size() / chains);
  return variance_of_mean(rates, chains);
}

/// The log-likelihood and its error grow with the network; comparing models needs the error well below 1.
double default_precision(const Model& model) {
  return 0.12 * std::max(1.0, std::sqrt(static_cast<double>(model.ties().size()) / 250));
}

/// The chains at the nodes of one quadrature rule. With unobserved dyads each node has a second, imputing group.
class Bridges {
 public:
  Bridges(Fitting& fitting, const FitSampler& sampler, const BridgePath& path, unsigned count)
      : fitting_(fitting), path_(path), nodes_(gauss_legendre(count)), per_node_(sampler.groups().size()) {
    const ChainOptions& options = fitting.options.sampling;
    const Seed seed = options.seed.then("bridges").then(count);
    for (const QuadratureNode& node : nodes_) {
      for (std::size_t kind = 0; kind < per_node_; ++kind) {
        const ChainGroup& fitted = sampler.groups()[kind];
        ChainGroup& group = groups_.emplace_back(fitting.model, path.target(node.at, fitted.target.impute),
                                                 seed.then(groups_.size()), (options.chains + 3) / 4);
        for (std::size_t chain = 0; chain < group.size(); ++chain) {
          group.networks[chain] = fitted.networks[(groups_.size() + chain) % fitted.size()];
        }
        if (!fitting.fit.loglik_is_relative || fitting.model.shape().dyad_count() > 10'000'000) {
          group.tie_limit = fitted.tie_limit;
        }
        // Mixing slows as dependence grows.
        const double slowest = sampler.autocorrelation_times()[kind];
        const double fastest = std::min(slowest, 4 * sweep_length(fitting.model, fitted));
        times_.push_back(fastest * std::pow(slowest / fastest, node.at));
        intervals_.push_back(std::max(fastest / 6, 32.0));
      }
    }
    draws_.resize(groups_.size());
    estimates_.resize(groups_.size());
  }

  /// Burns each bridge in, and learns its variance. False if one does not mix.
  bool pilot() {
    constexpr int most_rounds = 8;
    std::vector<Schedule> tuning;
    tuning.reserve(times_.size());
    for (const double time : times_) tuning.push_back({1 + static_cast<std::uint64_t>(time), 1, 0});
    if (!run(tuning)) return false;
    std::vector<bool> ready(groups_.size());
    for (int round = 0; round < most_rounds; ++round) {
      std::vector<Schedule> schedules(groups_.size());
      for (std::size_t k = 0; k < groups_.size(); ++k) {
        if (ready[k]) continue;
        groups_[k].retune();
        draws_[k] = {};
        const double draws = std::max(8 * times_[k] / intervals_[k], 48.0);
        schedules[k] = {static_cast<std::uint64_t>(2 * times_[k]), interval(k), static_cast<std::size_t>(draws)};
      }
      if (!run(schedules)) return false;
      for (std::size_t k = 0; k < groups_.size(); ++k) {
        ready[k] = estimates_[k].draws_per_effective < static_cast<double>(draws_[k].length()) / 6;
        if (ready[k]) continue;
        times_[k] *= 2.5;
        intervals_[k] *= 2.5;
      }
      if (std::ranges::count(ready, false) == 0) return true;
    }
    return false;
  }

  /// Draws until the Monte Carlo error is within `precision`. False if a bridge runs away.
  bool refine(double precision) {
    // The pilot's variances are rough, so the first round spends only part of what they ask for.
    for (double share = 0.5; share < 1 || mc_error() > precision; share = std::max(1.02, 1.02 * share)) {
      for (std::size_t k = 0; k < groups_.size(); ++k) thin_if_crowded(k);
      double cost = 0;
      for (std::size_t k = 0; k < groups_.size(); ++k) cost += deviation(k) * std::sqrt(intervals_[k]);
      std::vector<Schedule> schedules;
      for (std::size_t k = 0; k < groups_.size(); ++k) {
        const double wanted = share * cost * deviation(k) / std::sqrt(intervals_[k]) / (precision * precision);
        const double length = wanted / static_cast<double>(groups_[k].size());
        const double more = std::max(0.0, std::ceil(length) - static_cast<double>(draws_[k].length()));
        schedules.push_back({0, interval(k), static_cast<std::size_t>(std::min(more, 1e6))});
      }
      if (!run(schedules)) return false;
      fitting_.observer.progress("log-likelihood", std::min(1.0, std::pow(precision / mc_error(), 2)));
    }
    return true;
  }

  [[nodiscard]] double integral() const {
    const std::vector<double> values = integrand();
    double sum = 0;
    for (std::size_t node = 0; node < nodes_.size(); ++node) sum += nodes_[node].weight * values[node];
    return sum;
  }

  [[nodiscard]] double mc_error() const {
    double variance = 0;
    for (std::size_t k = 0; k < groups_.size(); ++k)
      variance += std::pow(node_of(k).weight, 2) * estimates_[k].variance;
    return std::sqrt(variance);
  }

  [[nodiscard]] double rule_error() const {
    std::vector<double> variances(nodes_.size());
    for (std::size_t k = 0; k < groups_.size(); ++k) variances[k / per_node_] += estimates_[k].variance;
    return quadrature_error(nodes_, integrand(), variances);
  }

  /// From the base towards the estimate.
  [[nodiscard]] std::vector<SampleRecord> records() const {
    std::vector<SampleRecord> records;
    for (std::size_t k = groups_.size(); k-- > 0;)
      records.push_back({groups_[k].target.coefficients, interval(k), draws_[k]});
    return records;
  }

 private:
  struct Estimate {
    double mean = 0;      ///< of the rate
    double variance = 0;  ///< of that mean
    double draws = 0;
    double draws_per_effective = 1;
  };

  [[nodiscard]] const QuadratureNode& node_of(std::size_t k) const { return nodes_[k / per_node_]; }
  [[nodiscard]] std::uint64_t interval(std::size_t k) const { return 1 + static_cast<std::uint64_t>(intervals_[k]); }
  /// What one draw adds to the error of the integral.
  [[nodiscard]] double deviation(std::size_t k) const {
    return node_of(k).weight * std::sqrt(estimates_[k].variance * estimates_[k].draws);
  }

  [[nodiscard]] std::vector<double> integrand() const {
    const Draws observed{fitting_.model.size(), {fitting_.fit.observed}};
    std::vector<double> values;
    for (std::size_t k = 0; k < groups_.size(); k += per_node_) {
      const double seen = per_node_ > 1 ? estimates_[k + 1].mean : path_.rates(node_of(k).at, observed).front();
      values.push_back(seen - estimates_[k].mean);
    }
    return values;
  }

  bool run(const std::vector<Schedule>& schedules) {
    const std::vector<Draws> more =
        run_groups(fitting_.shared, fitting_.team, groups_, schedules, progress_of_long_runs(fitting_, "bridges"));
    for (std::size_t k = 0; k < groups_.size(); ++k) {
      fitting_.fit.proposals += std::exchange(groups_[k].proposals, 0);
      if (groups_[k].ran_away) return false;
      if (schedules[k].draws == 0) continue;
      draws_[k].append(more[k]);
      measure(k);
    }
    return true;
  }

  void measure(std::size_t k) {
    const std::vector<double> rates = path_.rates(node_of(k).at, draws_[k]);
    const auto count = static_cast<double>(rates.size());
    const double variance = variance_of_mean_rate(rates, groups_[k].size());
    estimates_[k] = {mean_of(rates), variance, count, is_constant(rates) ? 1 : count * variance / variance_of(rates)};
  }

  void thin_if_crowded(std::size_t k) {
    if (estimates_[k].draws_per_effective < 12 || draws_[k].length() < 200) return;
    const auto factor = static_cast<std::size_t>(std::min(estimates_[k].draws_per_effective / 6, 4.0));
    draws_[k].thin(factor);
    intervals_[k] = static_cast<double>((interval(k) * factor) - 1);
    measure(k);
  }

  Fitting& fitting_;
  const BridgePath& path_;
  std::vector<QuadratureNode> nodes_;
  std::size_t per_node_;
  std::vector<ChainGroup> groups_;
  std::vector<double> times_;  ///< a guess at the slowest autocorrelation time
  std::vector<double> intervals_;
  std::vector<Draws> draws_;
  std::vector<Estimate> estimates_;
};

Draws sample_base(Fitting& fitting, const BridgePath& path) {
  const ChainOptions& options = fitting.options.sampling;
  ChainGroup group(fitting.model, path.target(0, false), options.seed.then("base"),
                   std::min<std::size_t>(options.chains, 16));
  const auto sweep = static_cast<std::uint64_t>(sweep_length(fitting.model, group));
  const std::size_t draws = 64 + (6 * fitting.free.size());
  Draws sample = run_group(fitting.shared, fitting.team, group, {10 * sweep, 2 * sweep, draws / group.size()});
  fitting.fit.proposals += group.proposals;
  return sample;
}

}  // namespace

void bridge_loglik(Fitting& fitting, const FitSampler& sampler, const IndependentFit& base) {
  constexpr unsigned most_nodes = 64;
  Fit& fit = fitting.fit;
  const double precision = fitting.options.loglik_precision.value_or(default_precision(fitting.model));
  fitting.observer.progress("log-likelihood", 0);
  BridgePath path(fitting, base.coefficients);
  if (!fit.loglik_is_relative) path.bend(fitting, sample_base(fitting, path), fit.sample.draws);

  for (unsigned count = 8; count <= most_nodes; count *= 2) {
    Bridges bridges(fitting, sampler, path, count);
    const auto too_coarse = [&] { return bridges.rule_error() > precision / 3 && count < most_nodes; };
    if (!bridges.pilot()) break;
    if (too_coarse()) continue;
    if (!bridges.refine(precision)) break;
    if (too_coarse()) continue;
    fit.loglik = base.loglik + bridges.integral();
    fit.loglik_mc_error = std::hypot(bridges.mc_error(), count < most_nodes ? 0 : bridges.rule_error());
    fit.bridges = bridges.records();
    return;
  }
  fitting.observer.warn(
      "A model between the estimate and the base of the bridges could not be sampled, so there is no log-likelihood. "
      "The estimate is close to a degenerate region.");
}

}  // namespace ergmpi
