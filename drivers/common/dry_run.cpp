#include "drivers/common/dry_run.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "drivers/frame/session.hpp"
#include "engine/model/model.hpp"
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
  return static_cast<double>(model.shape().dyad_count()) / (1 + std::exp(-coefficients.begin()[edges]));
}

std::string size_text(double bytes) {
  return bytes < 1e9 ? fmt::format("{:.0f} MB", std::ceil(bytes / 1e6)) : fmt::format("{:.1f} GB", bytes / 1e9);
}

/// A worker of a batch is coordinator and model holder too, and the first rank holds every network.
Demand batch_demand(const std::vector<Demand>& demands) {
  Demand batch;
  for (const Demand& fit : demands) {
    batch.each_worker = std::max(batch.each_worker, fit.each_rank + fit.each_worker + fit.coordinator);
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
  const double rows = shape.actors <= Graph::max_actors_with_rows ? actors * actors / 4 : 0;
  const auto draws = static_cast<double>(options.draws);
  const double sample = draws * static_cast<double>(model.size()) * sizeof(double);
  const double network = network_bytes(model.network());
  return {.each_rank = 3 * network,  // as read, as sent, and as the terms hold it
          .each_worker = (working_bytes_per_tie * ties) + (64 * actors) + rows,
          .coordinator = (3 * sample) + (resting_bytes_per_tie * ties * static_cast<double>(options.sampling.chains)),
          .disk = network + sample + (keeps_networks ? draws * ties * sizeof(Dyad) : 0)};
}

Demand fit_demand(const Model& model, const FitPlan& plan) {
  SimulationOptions sample;
  sample.sampling = plan.fit.sampling;
  // The final sample holds 1 / precision² effective draws, and iterations and bridges several times as many.
  const double draws = std::max(2 / std::pow(plan.fit.precision, 2), static_cast<double>(plan.fit.draws.value_or(0)));
  sample.draws = model.dependence() == Dependence::general ? static_cast<std::size_t>(std::min(5 * draws, 1e18)) : 0;
  Demand demand = simulation_demand(model, sample, false);

  const auto size = static_cast<double>(model.size());
  const double classes = model.classes().count();
  const double distinct_rows = std::min(classes * classes, static_cast<double>(model.shape().dyad_count()));
  demand.coordinator += (8 * size * size * sizeof(double)) + (distinct_rows * (24 + 24 * std::min(size, 8.0)));
  demand.disk += size * size * sizeof(double);
  if (plan.gof) demand.disk += static_cast<double>(plan.gof_draws * model.ties().size()) * sizeof(Dyad);
  return demand;
}

Status report_dry_run(const Options& options, Session& session, const std::vector<Demand>& demands) {
  const Demand demand = demands.size() == 1 ? demands[0] : batch_demand(demands);
  const JobRecord job = session.record();
  const double other_rank = program_bytes + demand.each_rank + (static_cast<double>(job.threads) * demand.each_worker);
  const double first_rank = other_rank + demand.coordinator;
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
