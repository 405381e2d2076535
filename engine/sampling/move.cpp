#include "engine/sampling/move.hpp"

#include <algorithm>

#include "engine/sampling/rewire_move.hpp"
#include "engine/sampling/scan_move.hpp"
#include "engine/sampling/swap_move.hpp"
#include "engine/sampling/toggle_moves.hpp"
#include "engine/sampling/trail_move.hpp"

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

bool fixes_either_degree(const Model& model) {
  const Constraints& constraints = model.constraints();
  return constraints.fixes_degrees(model.shape(), Side::out) || constraints.fixes_degrees(model.shape(), Side::in);
}

/// The move that brings in new ties from `births`, unless the degrees are fixed.
template <class Births>
void add_birth_move(std::vector<WeightedMove>& moves, const Model& model, std::shared_ptr<const Births> births) {
  if (!model.constraints().fixed_tie_count) {
    moves.push_back({birth_death_move(std::move(births)), 1});
  } else if (!fixes_either_degree(model)) {
    moves.push_back({swap_move(std::move(births), closes_paths(model) ? 0.5 : 0), 1});
  }
}

void add_births_among(std::vector<WeightedMove>& moves, ChainState& state, std::vector<Dyad> dyads) {
  add_birth_move(moves, state.model(), std::make_shared<const ListBirths>(state, std::move(dyads)));
}

bool toggles_pairs(const Model& model) {
  return model.shape().directed && model.dependence() != Dependence::none && !model.constraints().fixed_tie_count;
}

/// The moves that can bring in any dyad. `scan` is null unless the model suits one.
void add_births_anywhere(std::vector<WeightedMove>& moves, ChainState& state, std::unique_ptr<Move> scan) {
  const Model& model = state.model();
  const auto births = scan && !toggles_pairs(model) ? nullptr : std::make_shared<const CellBirths>(state);
  if (scan) {
    moves.push_back({std::move(scan), 2});
  } else {
    add_birth_move(moves, model, births);
  }
  if (auto dyads = state.table().exact() ? std::vector<Dyad>() : singled_out_dyads(model); !dyads.empty()) {
    add_births_among(moves, state, std::move(dyads));
  }
  if (toggles_pairs(model)) moves.push_back({mutual_pair_move(births), 0.02});
}

/// Ties that hold one another across layers come and go together.
void add_layer_moves(std::vector<WeightedMove>& moves, const ChainState& state, bool from_list) {
  const Model& model = state.model();
  if (std::ranges::none_of(model.terms(), &Term::joins_layers) || model.constraints().fixed_tie_count) return;
  moves.push_back({cross_layer_move(false), 0.5});
  if (!from_list) moves.push_back({two_layer_move(std::make_shared<const CellBirths>(state)), 0.15});
  const auto closes_across = [](const Term& term) { return term.joins_layers && term.closes_paths; };
  if (!model.shape().bipartite() && std::ranges::any_of(model.terms(), closes_across)) {
    moves.push_back({cross_layer_move(true), 0.2});
  }
}

}  // namespace

bool closes_paths(const Model& model) {
  return !model.shape().bipartite() && std::ranges::any_of(model.terms(), &Term::closes_paths);
}

std::vector<WeightedMove> choose_moves(ChainState& state, const ScanTally& history, ScanTally& tally) {
  const Model& model = state.model();
  const Constraints& constraints = model.constraints();
  const bool from_list = state.target().impute || constraints.only;
  const bool scans = !from_list && !constraints.fixed_tie_count && suits_scan(model);
  std::vector<WeightedMove> moves;
  if (state.target().impute) {
    add_births_among(moves, state, model.network().missing);
  } else if (constraints.only) {
    add_births_among(moves, state, *constraints.only);
  } else {
    add_births_anywhere(moves, state, scans ? scan_move(state, history, tally) : nullptr);
  }
  if (toggles_pairs(model) && !scans) moves.push_back({reciprocation_move(), 0.2});
  if (closes_paths(model) && !scans && !constraints.fixed_tie_count) moves.push_back({two_path_move(), 1});
  add_layer_moves(moves, state, from_list);
  const bool rewires = fixes_either_degree(model) && !from_list;
  if (rewires) moves.push_back({rewire_move(state), 1});
  if (constraints.bounds_degrees()) moves.push_back({trail_move(model), rewires ? 0.03 : 0.3});
  return moves;
}

}  // namespace ergmpi
