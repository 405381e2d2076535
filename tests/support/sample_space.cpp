#include "tests/support/sample_space.hpp"

#include <algorithm>
#include <cmath>

#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

bool within_degree_bounds(const Constraints::DegreeBounds& bounds, const Graph& graph, Side side) {
  for (Actor actor = 0; actor < bounds.least.size(); ++actor) {
    if (graph.degree(actor, side) < bounds.least[actor] || graph.degree(actor, side) > bounds.most[actor]) return false;
  }
  return true;
}

bool obeys_counts(const Model& model, std::span<const Dyad> ties) {
  const Constraints& constraints = model.constraints();
  if (constraints.fixed_tie_count && ties.size() != model.ties().size()) return false;
  if (!constraints.dyad_dependent()) return true;
  const Graph graph(model.shape(), ties);
  return within_degree_bounds(constraints.out_degrees, graph, Side::out) &&
         within_degree_bounds(constraints.in_degrees, graph, Side::in);
}

double log_density(const Model& model, const Target& target, std::span<const double> statistics) {
  const std::vector<double> weights = model.weights(target.coefficients);
  double sum = 0;
  for (std::size_t k = 0; k < weights.size(); ++k) {
    sum += weights[k] * statistics[k];
    if (target.taper.active()) sum -= target.taper.strength[k] * std::pow(statistics[k] - target.taper.centre[k], 2);
  }
  return sum;
}

}  // namespace

SampleSpace::SampleSpace(const Model& model, const Target& target) : mean_(model.size()), sd_(model.size()) {
  const auto is_free = [&](Dyad dyad) {
    return model.constraints().is_free(dyad) &&
           (!target.impute || std::ranges::binary_search(model.network().missing, dyad));
  };
  Ties free = all_dyads(model.shape());
  std::erase_if(free, std::not_fn(is_free));
  Ties fixed = model.ties();
  std::erase_if(fixed, is_free);

  double total = 0;
  for (std::size_t subset = 0; subset < (std::size_t{1} << free.size()); ++subset) {
    Ties ties = fixed;
    for (std::size_t k = 0; k < free.size(); ++k) {
      if (((subset >> k) & 1U) != 0) ties.push_back(free[k]);
    }
    if (!obeys_counts(model, ties)) continue;
    std::ranges::sort(ties);
    const std::vector<double> statistics = model.statistics(ties, target.coefficients);
    const double weight = std::exp(log_density(model, target, statistics));
    probabilities_[ties] = weight;
    total += weight;
    for (std::size_t k = 0; k < statistics.size(); ++k) {
      mean_[k] += weight * statistics[k];
      sd_[k] += weight * statistics[k] * statistics[k];
    }
  }
  log_normaliser_ = std::log(total);
  for (auto& [ties, probability] : probabilities_) probability /= total;
  for (std::size_t k = 0; k < mean_.size(); ++k) {
    mean_[k] /= total;
    sd_[k] = std::sqrt(std::max(0.0, (sd_[k] / total) - (mean_[k] * mean_[k])));
  }
}

double SampleSpace::distance_from(const std::function<std::span<const Dyad>()>& next, int draws) const {
  std::map<Ties, double> excess = probabilities_;
  Ties ties;
  for (int draw = 0; draw < draws; ++draw) {
    const auto drawn = next();
    ties.assign(drawn.begin(), drawn.end());
    std::sort(ties.begin(), ties.end());
    const auto found = excess.find(ties);
    if (found == excess.end()) return 1;
    found->second -= 1.0 / draws;
  }
  double distance = 0;
  for (const auto& [network, difference] : excess) distance += std::abs(difference) / 2;
  return distance;
}

}  // namespace ergmpi::testing
