#include "engine/prediction/marginal_effects.hpp"

#include <limits>

#include "engine/parallel/team.hpp"
#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t sampled_blocks = 16;
constexpr std::size_t draws_per_block = 50'000;

/// Over dyads with conditional probability p. The effect of coefficient θ is θ times the mean of p(1 - p).
struct SlopeSums {
  double dyads = 0;
  double probability = 0;
  double slope = 0;              ///< p(1 - p)
  std::vector<double> gradient;  ///< of that, in the coefficients

  void add(const SlopeSums& other, double weight) {
    dyads += weight * other.dyads;
    probability += weight * other.probability;
    slope += weight * other.slope;
    gradient.resize(other.gradient.size());
    for (std::size_t index = 0; index < gradient.size(); ++index) gradient[index] += weight * other.gradient[index];
  }
  void serialize(auto& archive) { archive(dyads, probability, slope, gradient); }
};

/// A block of the census; or, of a sample, the neighbours in block 0 and one estimate of the rest in each other.
struct SumSlopes {
  std::uint64_t block = 0;
  Seed seed;

  SlopeSums operator()(const Predictor& predictor) const {
    SlopeSums sums{.gradient = std::vector<double>(predictor.model.size())};
    DyadWeigher weigher(predictor);
    const DyadCensus::Visitor add = [&](Dyad dyad, double count) {
      const std::optional<double> log_odds = weigher.weigh(dyad);
      if (!log_odds) return;
      const double p = probability_of(*log_odds);
      const double slope = count * p * (1 - p);
      sums.dyads += count;
      sums.probability += count * p;
      sums.slope += slope;
      for (const auto& [index, value] : weigher.gradient()) sums.gradient[index] += slope * (1 - (2 * p)) * value;
    };
    if (!predictor.sample) {
      predictor.census.visit(block, add);
    } else if (block == 0) {
      predictor.sample->visit_neighbours(add);
    } else {
      Random random(seed.then(block));
      predictor.sample->visit_drawn(random, draws_per_block, add);
    }
    return sums;
  }
  void serialize(auto& archive) { archive(block, seed); }
};

MarginalEffects effects_from(const Predictor& predictor, const SlopeSums& sums, double slope_mc_error) {
  const std::vector<double> undefined(predictor.model.size(), std::numeric_limits<double>::quiet_NaN());
  MarginalEffects effects{undefined, undefined, undefined, sums.probability / sums.dyads};
  std::vector<double> coefficients = predictor.coefficients;
  for (const Decay& decay : predictor.model.decays()) coefficients[decay.index] = undefined[0];
  SparseRow mean_gradient;
  for (std::uint32_t index = 0; index < coefficients.size(); ++index) {
    mean_gradient.push_back({index, sums.gradient[index] / sums.dyads});
  }
  // Each effect's gradient is θ g + s e, for the mean slope s, its gradient g, and the unit vector e of θ.
  const double slope = sums.slope / sums.dyads;
  const double common = predictor.odds.covariance(mean_gradient, mean_gradient);
  for (std::uint32_t index = 0; index < coefficients.size(); ++index) {
    const double theta = coefficients[index];
    if (!std::isfinite(theta)) continue;
    const SparseRow own{{index, slope}};
    const double variance = (theta * theta * common) + (2 * theta * predictor.odds.covariance(own, mean_gradient)) +
                            predictor.odds.covariance(own, own);
    effects.estimate[index] = theta * slope;
    effects.std_error[index] = std::sqrt(std::max(variance, 0.0));
    effects.mc_error[index] = std::abs(theta) * slope_mc_error;
  }
  return effects;
}

}  // namespace

MarginalEffects marginal_effects(const Shared<Predictor>& predictor, Seed seed, Team& team, Observer& observer) {
  const bool sampled = predictor->sample.has_value();
  const std::size_t blocks = sampled ? 1 + sampled_blocks : predictor->census.blocks();
  SlopeSums total;
  SlopeSums neighbours;
  std::vector<double> slopes;  // as each sampled block alone has it
  team.farm(
      predictor, blocks, [&](std::size_t block) { return SumSlopes{block, seed}; },
      [&](std::size_t block, const SlopeSums& sums) {
        const bool drawn = sampled && block > 0;
        total.add(sums, drawn ? 1.0 / sampled_blocks : 1);
        if (block == 0) neighbours = sums;
        if (drawn) slopes.push_back((neighbours.slope + sums.slope) / (neighbours.dyads + sums.dyads));
        observer.progress("marginal effects", static_cast<double>(block + 1) / static_cast<double>(blocks));
      });
  if (sampled) observer.note("The dyads are too many and too unlike to count, so the marginal effects use a sample.");
  return effects_from(*predictor, total, sampled ? std::sqrt(variance_of(slopes) / sampled_blocks) : 0);
}

}  // namespace ergmpi
