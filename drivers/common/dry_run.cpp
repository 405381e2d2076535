#include "drivers/common/dry_run.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "drivers/frame/session.hpp"
#include "engine/model/model.hpp"
#include "engine/support/limits.hpp"
#include "io/text/show.hpp"

namespace ergmpi {
namespace {

constexpr double program_bytes = 30e6;  // with MPI's buffers
constexpr double resting_bytes_per_tie = 40;
constexpr double working_bytes_per_tie = 120;

double network_bytes(const Network& network) {
  const double texts = network.shape.actors * (1.0 + static_cast<double>(network.attributes.size()));
  double bytes = (48 * texts) + (16 * static_cast<double>(network.ties.size() + network.missing.size()));
  for (const Covariate& covariate : network.covariates) bytes += 16 * static_cast<double>(covariate.dyads.size());
  return bytes;
}

/// The observed ties or, if more, those that the coefficient of edges gives on its own.
double expected_ties(const Model& model, const std::vector<double>& coefficients) {
  const auto observed = static_cast<double>(model.ties().size());
  const auto edges = std::find(model.names().begin(), model.names().end(), "edges") - model.names().begin();
  if (observed > 0 || edges >= std::ssize(coefficients)) return observed;
  return dyads_within_parts(model.network()) / (1 + std::exp(-coefficients.begin()[edges]));
}

std::string size_text(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.0f} MB", std::ceil(bytes / 1e6)) : fmt::format("{:.1f} GB", bytes / 1e9);
}

Demand affordable(const Demand& demand) {
  require_memory(demand.draws, "The draws that --draws, --gof-draws or --precision ask for");
  return demand;
}

/// A worker of a batch is coordinator and model holder too, and the first rank holds every network.
Demand batch_demand(const std::vector<Demand>& demands) {
  Demand batch;
  for (const Demand& fit : demands) {
    batch.each_worker = std::max(batch.each_worker, fit.total());
    batch.coordinator += fit.each_rank;
    batch.disk += fit.disk;
  }
  return batch;
}

}  // namespace

Demand simulation_demand(const Model& model, const SimulationOptions& options, bool keeps_networks) {
  const Shape shape = model.shape();
  const double actors = shape.actors;
  const double ties = expected_ties(model, options.coefficients);
  const double rows = !model.pooled() && shape.actors <= Graph::max_actors_with_rows ? actors * actors / 4 : 0;
  const auto draws = static_cast<double>(options.draws);
  const double sample = draws * static_cast<double>(model.size()) * sizeof(double);
  const double network = network_bytes(model.network());
  return affordable({.each_rank = 2 * network,  // it is also held as text while it is read or sent
                     .each_worker = (working_bytes_per_tie * ties) + (64 * actors) + rows,
                     .coordinator = resting_bytes_per_tie * ties * static_cast<double>(options.sampling.chains),
                     .disk = network + sample + (keeps_networks ? draws * ties * sizeof(Dyad) : 0),
                     .draws = 2 * sample});
}

Demand gof_demand(const Model& model, const SimulationOptions& options) {
  constexpr double table_bytes_per_draw = 600;
  Demand demand = simulation_demand(model, options, true);
  demand.draws += table_bytes_per_draw * static_cast<double>(options.draws);
  return affordable(demand);
}

Demand fit_demand(const Model& model, const FitPlan& plan) {
  const FitOptions& fit = plan.fit;
  const bool samples =
      fit.method == Method::mcmle || (fit.method == Method::automatic && model.dependence() == Dependence::general);
  SimulationOptions sample;
  sample.sampling = fit.sampling;
  const double draws = std::max(1 / std::pow(fit.precision, 2), static_cast<double>(fit.draws.value_or(0)));
  sample.draws = samples ? static_cast<std::size_t>(std::min(draws, 1e18)) : 0;
  Demand demand = simulation_demand(model, sample, false);
  if (plan.gof) {
    sample.draws = plan.gof_draws;
    const Demand gof = gof_demand(model, sample);
    demand.draws += gof.draws;
    demand.disk = gof.disk;
  } else if (!samples && fit.method != Method::mple) {
    demand.each_worker = demand.coordinator = 0;  // no chain runs
  }

  constexpr double largest_design = 4e8;  // a larger one is computed again at each step
  const auto size = static_cast<double>(model.size());
  const double classes = model.classes().count();
  const double distinct_rows = std::min(classes * classes, dyads_within_parts(model.network()));
  // Draws are correlated, and iterations and bridges keep theirs too.
  const double further_draws = samples ? 10 * draws * size * sizeof(double) : 0;
  demand.coordinator += further_draws + (8 * size * size * sizeof(double)) +
                        std::min(largest_design, distinct_rows * (24 + 24 * std::min(size, 8.0)));
  demand.disk += further_draws + (size * size * sizeof(double));
  return demand;
}

Status report_dry_run(const Options& options, Session& session, const std::vector<Demand>& demands) {
  const Demand demand = demands.size() == 1 ? demands[0] : batch_demand(demands);
  const JobRecord job = session.record();
  const double other_rank = program_bytes + demand.each_rank + (static_cast<double>(job.threads) * demand.each_worker);
  const double first_rank = other_rank + demand.coordinator + demand.draws;
  if (options.has("json")) {
    const Json memory =
        Json::object().add("first_rank", std::ceil(first_rank)).add("other_ranks", std::ceil(other_rank));
    print_json(
        Json::object().add("dry_run", true).add("memory_bytes", memory).add("disk_bytes", std::ceil(demand.disk)));
  } else {
    print_output(
        fmt::format("The inputs and options are sound. Nothing was computed or written.\n"
                    "Estimated memory with --threads {} --chains {}: {} on the first rank, {} on each other.\n"
                    "Estimated size of the result: {}.\n",
                    job.threads, job.chains, size_text(first_rank), size_text(other_rank), size_text(demand.disk)));
  }
  return Status::done;
}

}  // namespace ergmpi
