#include "engine/sampling/move.hpp"

#include <algorithm>

#include "engine/sampling/toggle_moves.hpp"

namespace ergmpi {
namespace {

/// The dyads that sparse covariates single out. A binned table cannot see them, so they get births of their own.
std::vector<Dyad> singled_out_dyads(const Model& model) {
  std::vector<Dyad> dyads;
  if (std::ranges::none_of(model.terms(), &Term::reads_dyads)) return dyads;
  for (const Covariate& covariate : model.network().covariates) {
    if (covariate.dyads.size() > model.shape().dyad_count() / 8) continue;
    dyads.insert(dyads.end(), covariate.dyads.begin(), covariate.dyads.end());
  }
  std::ranges::sort(dyads);
  dyads.erase(std::unique(dyads.begin(), dyads.end()), dyads.end());
  return dyads;
}

}  // namespace

std::vector<WeightedMove> choose_moves(ChainState& state) {
  const Model& model = state.model();
  std::vector<WeightedMove> moves;
  const auto add_births_among = [&](std::vector<Dyad> dyads) {
    moves.push_back({birth_death_move(std::make_shared<const ListBirths>(state, std::move(dyads))), 1});
  };
  if (state.target().impute) {
    add_births_among(model.network().missing);
  } else if (const auto& only = model.constraints().only) {
    add_births_among(*only);
  } else {
    const auto births = std::make_shared<const CellBirths>(state);
    moves.push_back({birth_death_move(births), 1});
    if (auto dyads = state.table().exact() ? std::vector<Dyad>() : singled_out_dyads(model); !dyads.empty()) {
      add_births_among(std::move(dyads));
    }
    if (model.shape().directed && model.dependence() != Dependence::none) {
      moves.push_back({mutual_pair_move(births), 0.02});
    }
  }
  if (model.shape().directed && model.dependence() != Dependence::none) moves.push_back({reciprocation_move(), 0.2});
  if (!model.shape().bipartite() && std::ranges::any_of(model.terms(), &Term::closes_paths)) {
    moves.push_back({two_path_move(), 1});
  }
  return moves;
}

}  // namespace ergmpi
