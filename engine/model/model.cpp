#include "engine/model/model.hpp"

#include <algorithm>
#include <utility>

#include "engine/model/trackers.hpp"
#include "engine/pooling/pooled_model.hpp"
#include "engine/terms/build.hpp"
#include "engine/valued/valued_state.hpp"

namespace ergmpi {
namespace {

DyadClasses independent_classes(Shape shape, std::span<const PlacedTerm> terms, const Constraints& constraints) {
  DyadClasses classes(shape);
  for (const PlacedTerm& term : terms) {
    if (term.dependence != Dependence::none) continue;
    for (const auto& key : term.actor_keys) classes.refine(key);
  }
  for (const BlockRule& rule : constraints.block_rules) {
    classes.refine(std::vector<double>(rule.block.begin(), rule.block.end()));
  }
  return classes;
}

}  // namespace

Model::Model(ModelSpec spec) : ties_(spec.network.ties) {
  auto structure = std::make_shared<Structure>();
  structure->parts = PartIndex(spec.network);
  const bool is_pooled = spec.network.parts.pooled();
  if (is_pooled) structure->factors = model_each_part(spec);
  for (Term& term :
       is_pooled ? pooled_terms(structure->factors, spec.network) : build_terms(spec.formula, spec.network)) {
    const auto first = static_cast<std::uint32_t>(structure->names.size());
    structure->names.insert(structure->names.end(), term.names.begin(), term.names.end());
    for (Decay decay : term.decays) {
      decay.index += first;
      structure->decays.push_back(decay);
    }
    if (term.dependence == Dependence::none) structure->independent_terms.push_back(structure->terms.size());
    structure->dependence = std::max(structure->dependence, term.dependence);
    structure->terms.push_back({std::move(term), first});
  }
  structure->constraints = build_constraints(spec.constraints, spec.network);
  structure->classes = independent_classes(spec.network.shape, structure->terms, structure->constraints);
  const auto reads_dyads = [](const Term& term) { return term.dependence == Dependence::none && term.reads_dyads; };
  if (std::ranges::any_of(structure->terms, reads_dyads)) structure->classes.separate_all();
  spec.network.pool = nullptr;
  structure->spec = std::move(spec);
  structure_ = std::move(structure);
}

Model::Model(std::shared_ptr<const Structure> structure, std::vector<Dyad> ties)
    : structure_(std::move(structure)), ties_(std::move(ties)) {
  std::sort(ties_.begin(), ties_.end());
}

Model Model::observing(std::vector<Dyad> ties) const { return {structure_, std::move(ties)}; }

std::span<const Model> Model::factors() const {
  return pooled() ? std::span<const Model>(structure_->factors) : std::span(this, 1);
}

DyadClasses Model::classes_by_keys() const { return independent_classes(shape(), terms(), constraints()); }

const PlacedTerm& Model::term_of(std::size_t coefficient) const {
  const auto starts_later = [](std::size_t index, const PlacedTerm& term) { return index < term.first; };
  return *std::prev(std::upper_bound(terms().begin(), terms().end(), coefficient, starts_later));
}

bool Model::is_offset(std::size_t coefficient) const {
  const PlacedTerm& term = term_of(coefficient);
  return !term.offset.empty() && term.offset[coefficient - term.first];
}

bool Model::needs_offset(std::size_t coefficient) const {
  return is_offset(coefficient) && !term_of(coefficient).preset;
}

void Model::append_dyad_weights(Dyad dyad, SparseRow& row) const {
  for (const std::size_t index : structure_->independent_terms) {
    const PlacedTerm& term = structure_->terms[index];
    term.weights->append(dyad, term.first, row);
  }
}

std::vector<double> Model::initial_coefficients() const {
  std::vector<double> coefficients(size());
  for (const Decay& decay : decays()) coefficients[decay.index] = decay.start;
  for (const PlacedTerm& term : terms()) {
    if (term.preset) std::fill_n(coefficients.begin() + term.first, term.names.size(), 1);
  }
  return coefficients;
}

std::vector<double> Model::weights(std::span<const double> coefficients) const {
  std::vector<double> weights = finite_coefficients(coefficients);
  for (const Decay& decay : decays()) weights[decay.index] = 0;
  return weights;
}

std::vector<double> Model::statistics(std::span<const Dyad> ties, std::span<const double> coefficients) const {
  if (pooled()) return pooled_statistics(*this, ties, coefficients);
  std::vector<double> statistics(size());
  for (const PlacedTerm& term : terms()) {
    std::copy(term.on_empty_graph.begin(), term.on_empty_graph.end(), statistics.begin() + term.first);
  }
  SparseRow row;
  for (const Dyad tie : ties) {
    row.clear();
    append_dyad_weights(tie, row);
    for (const SparseEntry& entry : row) statistics[entry.index] += entry.value;
  }
  if (dependence() == Dependence::none) return statistics;

  Graph graph(shape());
  Trackers trackers(*this, graph, coefficients, ties);
  for (const Dyad tie : ties) {
    trackers.add_change(tie, false, 1, statistics.data());
    trackers.before_toggle(tie, false);
    graph.add(tie);
  }
  return statistics;
}

std::vector<double> Model::statistics(const TieList& ties, std::span<const double> coefficients) const {
  return valued() ? ValuedNetwork(*this, ties, coefficients).statistics() : statistics(ties.dyads, coefficients);
}

}  // namespace ergmpi
