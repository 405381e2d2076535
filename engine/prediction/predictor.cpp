#include "engine/prediction/predictor.hpp"

namespace ergmpi {

Predictor::Predictor(Recipe recipe)
    : model(std::move(recipe.spec)),
      coefficients(std::move(recipe.coefficients)),
      odds(model, coefficients, recipe.taper, std::move(recipe.covariance)),
      census(model, model.ties(), false) {
  if (census.blocks() > recipe.most_census_blocks) sample.emplace(model.shape(), model.ties());
}

DyadWeigher::DyadWeigher(const Predictor& predictor)
    : predictor_(predictor),
      trackers_(predictor.model, predictor.census.graph(), predictor.coefficients, predictor.model.ties()) {}

std::optional<double> DyadWeigher::weigh(Dyad dyad) {
  const Graph& graph = predictor_.census.graph();
  const Constraints& constraints = predictor_.model.constraints();
  const bool tied = graph.has(dyad);
  if (!constraints.is_free(dyad) || !constraints.degrees_permit(graph, dyad, tied)) return {};
  row_.clear();
  predictor_.model.append_dyad_weights(dyad, row_);
  trackers_.append_change(dyad, tied, row_);
  const double log_odds = predictor_.odds.log_odds(row_, tied);
  predictor_.odds.make_gradient(row_);
  return log_odds;
}

}  // namespace ergmpi
