#include "engine/prediction/prediction.hpp"

#include <algorithm>
#include <limits>

#include "engine/parallel/team.hpp"
#include "engine/prediction/marginal_effects.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

struct Conditionals {
  std::vector<double> probability;
  std::vector<double> std_error;

  void serialize(auto& archive) { archive(probability, std_error); }
};

struct WeighDyads {
  std::vector<Dyad> dyads;

  Conditionals operator()(const Predictor& predictor) const {
    Conditionals found;
    DyadWeigher weigher(predictor);
    for (const Dyad dyad : dyads) {
      const std::optional<double> log_odds = weigher.weigh(dyad);
      const double p = log_odds ? probability_of(*log_odds) : static_cast<double>(predictor.census.graph().has(dyad));
      found.probability.push_back(p);
      found.std_error.push_back(p * (1 - p) * predictor.odds.std_error(log_odds ? weigher.gradient() : RowView()));
    }
    return found;
  }
  void serialize(auto& archive) { archive(dyads); }
};

void add_conditionals(const Shared<Predictor>& predictor, Team& team, TieProbabilities& ties) {
  // A task pays for its own trackers, which may take as long as a pass over the ties.
  const std::size_t each = std::max<std::size_t>(1 << 16, predictor->model.ties().size());
  team.farm(
      predictor, (ties.dyads.size() + each - 1) / each,
      [&](std::size_t block) {
        const auto rest = std::span(ties.dyads).subspan(block * each);
        return WeighDyads{{rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(std::min(each, rest.size()))}};
      },
      [&](std::size_t /*block*/, const Conditionals& found) {
        ties.conditional.insert(ties.conditional.end(), found.probability.begin(), found.probability.end());
        ties.std_error.insert(ties.std_error.end(), found.std_error.begin(), found.std_error.end());
      });
}

/// Calls `action` with the place in `dyads` of each of the `chosen` that is there. Both are sorted.
void for_each_shared(std::span<const Dyad> dyads, std::span<const Dyad> chosen, const auto& action) {
  auto from = dyads.begin();
  for (const Dyad dyad : chosen) {
    std::ptrdiff_t reach = 1;  // the next is usually near
    while (reach < dyads.end() - from && from[reach] < dyad) reach *= 2;
    from = std::lower_bound(from, from + std::min(reach, dyads.end() - from), dyad);
    if (from == dyads.end()) return;
    if (*from == dyad) action(from - dyads.begin());
  }
}

/// The share of the simulated networks that have each dyad, and how many they were.
std::pair<std::vector<double>, std::size_t> tie_shares(const Shared<Model>& model, SimulationOptions options,
                                                       std::span<const Dyad> dyads, Team& team, Observer& observer) {
  options.spacing = 1.5;
  std::vector<double> shares(dyads.size());
  const Simulation simulation = simulate(model, options, team, observer, [&](auto networks) {
    for (const TieList& ties : networks) for_each_shared(dyads, ties.dyads, [&](auto place) { ++shares[place]; });
  });
  for (double& share : shares) share /= static_cast<double>(simulation.draws.total());
  return {std::move(shares), simulation.draws.total()};
}

void add_simulated(const Shared<Model>& model, SimulationOptions options, Team& team, Observer& observer,
                   Prediction& prediction) {
  TieProbabilities& ties = prediction.ties;
  const bool any_unobserved = std::ranges::any_of(ties.observed, [](double value) { return std::isnan(value); });
  if (model->dependence() == Dependence::none && !model->constraints().dyad_dependent() && !options.taper.active()) {
    ties.simulated = ties.conditional;
    for (std::size_t place = 0; any_unobserved && place < ties.dyads.size(); ++place) {
      ties.imputed.push_back(std::isnan(ties.observed[place]) ? ties.conditional[place] : ties.observed[place]);
    }
    return;
  }
  std::tie(ties.simulated, prediction.draws) = tie_shares(model, options, ties.dyads, team, observer);
  options.impute = true;
  if (any_unobserved) ties.imputed = tie_shares(model, options, ties.dyads, team, observer).first;
}

StatedProbability stated_probability(const TieOdds& odds, const StatedChange& stated) {
  constexpr double z_95 = 1.959963984540054;
  SparseRow row;
  for (std::uint32_t index = 0; index < stated.changes.size(); ++index) {
    if (stated.changes[index] != 0) row.push_back({index, stated.changes[index]});
  }
  double log_odds = odds.log_odds(row, false);
  if (std::abs(log_odds) > overwhelming / 1e3) log_odds *= std::numeric_limits<double>::infinity();
  odds.make_gradient(row);
  const double error = odds.std_error(row);
  const double p = probability_of(log_odds);
  return {stated.name,
          log_odds,
          p,
          p * (1 - p) * error,
          probability_of(log_odds - (z_95 * error)),
          probability_of(log_odds + (z_95 * error))};
}

}  // namespace

Prediction predict(const Shared<Model>& model, const PredictionOptions& options, Team& team, Observer& observer) {
  const SimulationOptions& simulation = options.simulation;
  check_coefficients(*model, simulation.coefficients);
  Prediction prediction;
  TieProbabilities& ties = prediction.ties;
  ties.dyads = options.dyads;
  ties.observed.resize(ties.dyads.size());
  for_each_shared(ties.dyads, model->ties(), [&](auto place) { ties.observed[place] = 1; });
  for_each_shared(ties.dyads, model->network().missing, [&](auto place) { ties.observed[place] = unknown; });

  if (model->constraints().fixed_tie_count) {
    const std::string reason = "The constraints fix the number of ties, so no tie can change alone";
    if (!options.stated.empty() || simulation.draws == 0) {
      throw InputError(reason + ": only simulated probabilities exist. Leave out --change and --draws 0.");
    }
    observer.warn(reason + ": there are no conditional probabilities or marginal effects.");
    ties.conditional = ties.std_error = std::vector<double>(ties.dyads.size(), unknown);
    const std::vector<double> none(model->size(), unknown);
    prediction.effects = {none, none, none, unknown};
  } else {
    const auto predictor = team.share<Predictor>(Predictor::Recipe{
        model->spec(), simulation.coefficients, simulation.taper, options.covariance, options.most_census_blocks});
    add_conditionals(predictor, team, ties);
    prediction.effects = marginal_effects(predictor, simulation.sampling.seed.then("effects"), team, observer);
    for (const StatedChange& stated : options.stated) {
      prediction.stated.push_back(stated_probability(predictor->odds, stated));
    }
    if (!model->network().missing.empty() && model->dependence() != Dependence::none) {
      observer.warn(
          "Conditional probabilities and marginal effects take the other unobserved dyads to be untied. The "
          "imputed probabilities do not.");
    }
  }
  if (simulation.draws > 0 && !ties.dyads.empty()) add_simulated(model, simulation, team, observer, prediction);
  return prediction;
}

}  // namespace ergmpi
