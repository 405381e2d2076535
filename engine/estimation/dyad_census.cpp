#include "engine/estimation/dyad_census.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "engine/model/trackers.hpp"

namespace ergmpi {
namespace {

std::vector<double> degrees_of(const Graph& graph, Side side) {
  std::vector<double> degrees(graph.shape().actors);
  for (Actor actor = 0; actor < degrees.size(); ++actor) degrees[actor] = graph.degree(actor, side);
  return degrees;
}

void for_each_neighbour(const Graph& graph, Actor actor, const auto& action) {
  for (const Actor other : graph.neighbours(actor, Side::out)) action(other);
  if (!graph.shape().directed) return;
  for (const Actor other : graph.neighbours(actor, Side::in)) action(other);
}

/// Every layer with the ties of all.
Graph merged_layers(const Model& model, std::span<const Dyad> ties) {
  const PartIndex& layers = model.parts();
  std::vector<Dyad> merged;
  for (const Dyad tie : ties) merged.push_back(layers.local(tie));
  std::ranges::sort(merged);
  merged.erase(std::unique(merged.begin(), merged.end()), merged.end());
  return Graph(model.shape(), layers.join(std::vector(layers.count(), merged)));
}

/// Splits the classes by the degrees; in a multiplex, by the actor's degrees in every layer.
void refine_by_degrees(DyadClasses& classes, const Model& model, const std::vector<double>& degrees) {
  classes.refine(degrees);
  const PartIndex& layers = model.parts();
  std::vector<double> key(degrees.size());
  for (std::uint32_t layer = 0; layer < layers.count() && model.network().parts.layered(); ++layer) {
    for (Actor actor = 0; actor < key.size(); ++actor) key[actor] = degrees[layers.whole(layer, layers.local(actor))];
    classes.refine(key);
  }
}

/// Whether dyad-independent terms read covariates that list so few dyads that those are best visited one by one.
bool has_sparse_covariates(const Model& model) {
  const auto reads_covariate = [](const Term& term) { return term.dependence == Dependence::none && term.reads_dyads; };
  std::size_t listed = 0;
  for (const Covariate& covariate : model.network().covariates) listed += covariate.dyads.size();
  return std::ranges::any_of(model.terms(), reads_covariate) && listed < model.shape().dyad_count() / 16;
}

std::vector<Dyad> listed_dyads(const Model& model, bool with_covariates) {
  std::vector<Dyad> listed;
  const auto list = [&](std::span<const Dyad> dyads) {
    for (const Dyad dyad : dyads) listed.insert(listed.end(), {dyad, dyad.reversed()});
  };
  const Constraints& constraints = model.constraints();
  list(model.network().missing);
  list(constraints.fixed);
  if (constraints.only) list(*constraints.only);
  for (const Covariate& covariate : model.network().covariates) {
    if (with_covariates) list(covariate.dyads);
  }
  std::ranges::sort(listed);
  return listed;
}

}  // namespace

/// The census of a run of actors from one class.
class DyadCensus::Walk {
 public:
  Walk(const DyadCensus& census, const Visitor& visitor)
      : census_(census), classes_(census.classes_), visitor_(visitor), seen_from_(shape().actors, shape().actors) {}

  void count(std::span<const Actor> run) {
    const std::uint32_t own = classes_.class_of(run.front());
    open_cells(run, own);
    for (const Actor actor : run) {
      gather_near(actor);
      for (const Actor other : near_) {
        const std::uint32_t theirs = classes_.class_of(other);
        const bool counted_here = census_.ordered_ || std::pair(theirs, other) > std::pair(own, actor);
        if (!counted_here || !shape().can_tie(actor, other)) continue;
        visitor_(shape().dyad(actor, other), 1);
        --far_[theirs];
      }
      std::erase_if(lacking_example_, [&](std::uint32_t theirs) { return find_example(actor, theirs); });
    }
    for (std::uint32_t theirs = 0; theirs < classes_.count(); ++theirs) {
      if (far_[theirs] > 0) visitor_(example_[theirs], far_[theirs]);
    }
  }

 private:
  [[nodiscard]] const Shape& shape() const { return census_.graph_.shape(); }

  /// Starts by counting all the run's dyads as far.
  void open_cells(std::span<const Actor> run, std::uint32_t own) {
    const auto size = static_cast<double>(run.size());
    far_.assign(classes_.count(), 0);
    example_.resize(classes_.count());
    lacking_example_.clear();
    for (std::uint32_t theirs = census_.ordered_ ? 0 : own; theirs < classes_.count(); ++theirs) {
      const auto members = classes_.members(theirs);
      if (theirs != own) {
        if (shape().can_tie(run.front(), members.front())) far_[theirs] = size * static_cast<double>(members.size());
      } else if (census_.ordered_) {
        far_[own] = size * static_cast<double>(members.size() - 1);
      } else if (!shape().bipartite()) {
        const auto after_run = static_cast<double>(std::to_address(members.end()) - std::to_address(run.end()));
        far_[own] = size * (after_run + ((size - 1) / 2));
      }
      if (far_[theirs] > 0) lacking_example_.push_back(theirs);
    }
  }

  void gather_near(Actor actor) {
    const auto meet = [&](Actor other) {
      if (std::exchange(seen_from_[other], actor) != actor) near_.push_back(other);
    };
    near_.clear();
    meet(actor);
    for (std::size_t step = 0, next = 0; step < census_.reach_ && next < near_.size(); ++step) {
      for (const std::size_t end = near_.size(); next < end; ++next) {
        for_each_neighbour(census_.surroundings(), near_[next], meet);
      }
    }
    for (const Dyad dyad : std::ranges::equal_range(census_.listed_, actor, {}, &Dyad::tail)) meet(dyad.head);
  }

  bool find_example(Actor actor, std::uint32_t theirs) {
    const auto members = classes_.members(theirs);
    const auto far = std::ranges::find_if(members, [&](Actor other) { return seen_from_[other] != actor; });
    if (far != members.end()) example_[theirs] = shape().dyad(actor, *far);
    return far != members.end();
  }

  const DyadCensus& census_;
  const DyadClasses& classes_;
  const Visitor& visitor_;
  std::vector<Actor> seen_from_;
  std::vector<Actor> near_;
  std::vector<double> far_;  ///< by the other end's class
  std::vector<Dyad> example_;
  std::vector<std::uint32_t> lacking_example_;
};

DyadCensus::DyadCensus(const Model& model, std::span<const Dyad> ties, bool by_pairs)
    : graph_(model.shape(), ties), ordered_(model.shape().directed && !by_pairs), classes_(model.classes()) {
  const Constraints& constraints = model.constraints();
  const bool lists_covariates = has_sparse_covariates(model);
  if (lists_covariates) classes_ = model.classes_by_keys();
  bool reads_degrees = false;
  for (const auto* bounds : {&constraints.out_degrees, &constraints.in_degrees}) {
    if (bounds->empty()) continue;
    classes_.refine(std::vector<double>(bounds->most.begin(), bounds->most.end()));
    reads_degrees = true;
  }
  for (const PlacedTerm& term : model.terms()) {
    if (term.dependence == Dependence::none) continue;
    if (term.reads_dyads || term.reach == Term::unbounded_reach) classes_.separate_all();
    for (const auto& key : term.actor_keys) classes_.refine(key);
    reach_ = std::max(reach_, term.reach);
    reads_degrees = reads_degrees || term.reads_degrees;
  }
  if (reads_degrees) refine_by_degrees(classes_, model, degrees_of(graph_, Side::out));
  if (reads_degrees && model.shape().directed) refine_by_degrees(classes_, model, degrees_of(graph_, Side::in));
  if (std::ranges::any_of(model.terms(), &Term::joins_layers)) merged_layers_ = merged_layers(model, ties);
  if (classes_.count() == model.shape().actors) reach_ = 1;  // every dyad is its own example anyway
  listed_ = listed_dyads(model, lists_covariates);
  cut_blocks();
  if (blocks() > 1) caches_ = Trackers(model, graph_, model.initial_coefficients(), graph_.ties()).caches();
}

void DyadCensus::cut_blocks() {
  const Actor actors = graph_.shape().actors;
  std::vector<double> walks(actors, 1);  // of up to `reach_` steps: a bound on the near actors
  for (std::uint32_t step = 0; step < std::min(reach_, 4U); ++step) {
    std::vector<double> longer(actors, 1);
    for (Actor actor = 0; actor < actors; ++actor) {
      for_each_neighbour(surroundings(), actor, [&](Actor other) { longer[actor] += walks[other]; });
      longer[actor] = std::min<double>(longer[actor], actors);
    }
    walks = std::move(longer);
  }
  // A block pays for its own trackers, which may take as long as a pass over the ties.
  const double block_work = std::max(1e6, 2.0 * (actors + graph_.tie_count()));
  double work = block_work;
  for (std::size_t place = 0; place < actors; ++place) {
    if (work >= block_work) {
      block_begin_.push_back(place);
      work = 0;
    }
    const Actor actor = classes_.actors()[place];
    work += walks[actor] + (classes_.count() / static_cast<double>(classes_.members(classes_.class_of(actor)).size()));
  }
  block_begin_.push_back(actors);
}

void DyadCensus::visit(std::size_t block, const Visitor& visitor) const {
  Walk walk(*this, visitor);
  auto left = classes_.actors().subspan(block_begin_[block], block_begin_[block + 1] - block_begin_[block]);
  while (!left.empty()) {
    const auto members = classes_.members(classes_.class_of(left.front()));
    const auto in_class = static_cast<std::size_t>(std::to_address(members.end()) - left.data());
    const auto run = left.first(std::min(in_class, left.size()));
    walk.count(run);
    left = left.subspan(run.size());
  }
}

}  // namespace ergmpi
