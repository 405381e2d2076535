#include "engine/degeneracy/replicate_tasks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/degeneracy/open_dyads.hpp"
#include "engine/degeneracy/opposed_chains.hpp"

namespace ergmpi {
namespace {

/// Indices in proportion to the weights.
std::vector<std::size_t> draw_indices(std::vector<double> weights, std::size_t count, Random& random) {
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  std::vector<std::size_t> indices(count);
  for (std::size_t& index : indices) {
    index = std::ranges::lower_bound(weights, (1 - random.uniform()) * weights.back()) - weights.begin();
  }
  return indices;
}

/// Each rung is approached from the nearer end of the ladder.
std::vector<std::vector<Dyad>> draw_on_rungs(const Model& model, const SampledReplicates& task) {
  const OpenDyads open(model, task.refitter.truth);
  std::vector<std::vector<Dyad>> networks(task.count);
  for (const bool upwards : {true, false}) {
    std::vector<std::size_t> replicates;
    std::vector<std::uint64_t> rungs;
    for (std::size_t replicate = 0; replicate < task.count; ++replicate) {
      const std::uint64_t rung = task.rungs[replicate];
      if (upwards != (task.pace.top < open.count() || 2 * rung < open.count())) continue;
      if (rung == open.count()) {
        networks[replicate] = open.network_with(rung);
      } else {
        replicates.push_back(replicate);
        rungs.push_back(rung);
      }
    }
    const PassTask pass{task.refitter.truth, task.pace, upwards, task.refitter.seed.then(upwards ? "up" : "down")};
    std::vector<std::vector<Dyad>> drawn = pass.draw(model, rungs);
    for (std::size_t k = 0; k < drawn.size(); ++k) networks[replicates[k]] = std::move(drawn[k]);
  }
  return networks;
}

}  // namespace

Urn::Urn(Recipe recipe)
    : model(std::move(recipe.spec)),
      table(enumerate_here(model, model.from_structure<EnumerationPlan>(), recipe.coefficients, &specimens)) {
  std::ranges::sort(specimens, {}, [](const Specimen& specimen) { return std::pair(specimen.row, specimen.pattern); });
  for (std::size_t index = 1; index < specimens.size(); ++index) specimens[index].count += specimens[index - 1].count;
}

std::vector<Dyad> Urn::draw(std::uint32_t row, Random& random) const {
  const auto alike = std::ranges::equal_range(specimens, row, {}, &Specimen::row);
  const double rank = alike.back().count - std::floor(random.uniform() * table.counts[row]);
  const Pattern pattern = std::ranges::lower_bound(alike, rank, {}, &Specimen::count)->pattern;
  return model.from_structure<EnumerationPlan>().cores.value().free.ties(pattern);  // NOLINT(*-optional-access)
}

Replicates ExactReplicates::operator()(const Urn& urn) const {
  std::vector<double> masses = urn.table.log_masses(urn.model.weights(refitter.truth));
  const double highest = std::ranges::max(masses);
  for (double& mass : masses) mass = std::exp(mass - highest);
  Random random(refitter.seed);
  std::vector<std::vector<Dyad>> networks;
  for (const std::size_t row : draw_indices(std::move(masses), count, random)) {
    networks.push_back(urn.draw(static_cast<std::uint32_t>(row), random));
  }
  return refitter(urn.model, std::move(networks));
}

SampledReplicates SampledReplicates::of(Refitter refitter, std::size_t count, const SampledRow& row, double tilt) {
  SampledReplicates task{std::move(refitter), count, {}, row.pace, row.burnin, row.interval};
  if (row.pace.dwell.empty()) return task;
  Random random(task.refitter.seed);
  for (const std::size_t level : draw_indices(row.profile.probabilities(tilt), count, random)) {
    task.rungs.push_back(static_cast<std::uint64_t>(row.profile.ties[level] - row.profile.ties.front()));
  }
  return task;
}

Replicates SampledReplicates::operator()(const Model& model) const {
  if (!rungs.empty()) return refitter(model, draw_on_rungs(model, *this));
  const bool overstructured = Random(refitter.seed).below(2) == 0;
  const OpposedChain chain{refitter.truth, overstructured, burnin, interval, count, refitter.seed.then("chain")};
  return refitter(model, chain.networks(model));
}

}  // namespace ergmpi
