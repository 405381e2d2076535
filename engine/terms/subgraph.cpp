// S(): terms on the network that some of the actors make.

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

#include "engine/support/error.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

/// Some actors with the ties among them; or two sets, as the two modes, with the ties from the first to the second.
struct Subgraph {
  Shape shape;
  bool of_directed = false;
  std::vector<Actor> actors;  ///< each one's place in the whole
  std::vector<Actor> places;  ///< for each actor of the whole, its place here, or `Factor::none`

  Subgraph(Shape own, const Shape& whole, std::vector<Actor> members)
      : shape(own), of_directed(whole.directed), actors(std::move(members)), places(whole.actors, Factor::none) {
    for (Actor place = 0; place < actors.size(); ++place) places[actors[place]] = place;
  }

  [[nodiscard]] std::optional<Dyad> image(Dyad dyad) const {
    const Actor tail = places[dyad.tail];
    const Actor head = places[dyad.head];
    if (tail == Factor::none || head == Factor::none || !shape.can_tie(tail, head)) return std::nullopt;
    if (shape.bipartite() && of_directed && tail > head) return std::nullopt;
    return shape.dyad(tail, head);
  }
};

Subgraph chosen_subgraph(const TermCall& call) {
  const Expression& choice = call.expression("attrs");
  const bool two_sided = choice.is_operation("~") && choice.operands.size() == 2;
  std::vector<Actor> actors =
      select_actors(two_sided ? choice.operands[0] : right_side(choice), call.network, Mode::first);
  const std::vector<Actor> heads = select_actors(right_side(choice), call.network, Mode::second);
  if (actors.empty() || heads.empty()) throw InputError(fmt::format("{} chooses no actors.", choice.source));
  const auto tails = static_cast<Actor>(actors.size());
  if (actors == heads) return {{tails, call.shape.directed}, call.shape, actors};
  for (const Actor head : heads) {
    if (std::binary_search(actors.begin(), actors.begin() + tails, head)) {
      throw InputError(fmt::format("The two sets of actors must be the same or disjoint, but {} is in both.",
                                   call.network.labels[head]));
    }
    actors.push_back(head);
  }
  return {{static_cast<Actor>(actors.size()), false, tails}, call.shape, actors};
}

template <class Cell>
std::vector<Cell> cells_of(const std::vector<Cell>& column, const std::vector<Actor>& actors) {
  std::vector<Cell> cells;
  for (std::size_t k = 0; k < actors.size() && !column.empty(); ++k) cells.push_back(column[actors[k]]);
  return cells;
}

/// All that terms read, which does not include the ties.
Network network_of(const Subgraph& subgraph, const Network& whole) {
  Network part;
  part.shape = subgraph.shape;
  part.labels = cells_of(whole.labels, subgraph.actors);
  for (const Attribute& column : whole.attributes) {
    part.attributes.push_back({column.name, cells_of(column.cells, subgraph.actors), column.source,
                               cells_of(column.lines, subgraph.actors), column.fault});
  }
  for (const Covariate& covariate : whole.covariates) {
    std::vector<std::pair<Dyad, double>> entries;
    for (std::size_t k = 0; k < covariate.dyads.size(); ++k) {
      if (const std::optional<Dyad> image = subgraph.image(covariate.dyads[k]))
        entries.emplace_back(*image, covariate.values[k]);
    }
    std::sort(entries.begin(), entries.end());
    Covariate& kept = part.covariates.emplace_back(Covariate{covariate.name, {}, {}, covariate.fault});
    for (const auto& [dyad, value] : entries) {
      kept.dyads.push_back(dyad);
      kept.values.push_back(value);
    }
  }
  return part;
}

/// The tracked graph's actors that are in the subgraph, in the subgraph's order.
Derivation derive_subgraph(const Subgraph& subgraph, const Tracking& tracking) {
  const Membership membership(tracking);
  const auto place_of = [&](Actor actor) { return subgraph.places[membership.whole(actor)]; };
  std::vector<Actor> present(tracking.graph.shape().actors);
  std::iota(present.begin(), present.end(), 0);
  std::erase_if(present, [&](Actor actor) { return place_of(actor) == Factor::none; });
  std::sort(present.begin(), present.end(), [&](Actor a, Actor b) { return place_of(a) < place_of(b); });

  Derivation derivation{{static_cast<Actor>(present.size()), subgraph.shape.directed}, {}, nullptr};
  for (const Actor actor : present) {
    derivation.members.push_back(place_of(actor));
    if (place_of(actor) < subgraph.shape.first_mode) ++derivation.shape.first_mode;
  }
  if (subgraph.shape.bipartite() && !derivation.shape.bipartite()) present.clear();  // one mode alone has no dyads
  derivation.image = [part = Subgraph(derivation.shape, tracking.graph.shape(), present)](Dyad dyad) {
    return part.image(dyad);
  };
  return derivation;
}

struct SubgraphWeights final : DyadWeights {
  void append(Dyad dyad, std::uint32_t first, SparseRow& row) const override {
    if (const std::optional<Dyad> image = subgraph->image(dyad)) inner->append(*image, first, row);
  }

  std::shared_ptr<const DyadWeights> inner;
  std::shared_ptr<const Subgraph> subgraph;
};

Term on_subgraph(Term term, const std::shared_ptr<const Subgraph>& subgraph) {
  std::vector<double> modes(subgraph->shape.actors, 1);
  std::fill_n(modes.begin(), subgraph->shape.first_mode, 2);
  term.actor_keys.push_back(std::move(modes));
  for (std::vector<double>& key : term.actor_keys) {
    std::vector<double> of_whole(subgraph->places.size());
    for (Actor place = 0; place < key.size(); ++place) of_whole[subgraph->actors[place]] = key[place];
    key = std::move(of_whole);
  }
  if (term.weights == nullptr) {
    return on_derived_graph(std::move(term),
                            [subgraph](const Tracking& tracking) { return derive_subgraph(*subgraph, tracking); });
  }
  const auto weights = std::make_shared<SubgraphWeights>();
  weights->inner = term.weights;
  weights->subgraph = subgraph;
  term.weights = weights;
  return term;
}

std::vector<Term> on_chosen_actors(TermCall& call) {
  const auto subgraph = std::make_shared<const Subgraph>(chosen_subgraph(call));
  const Expression& choice = call.expression("attrs");
  std::string label = deparse_tightly(right_side(choice));
  if (choice.is_operation("~") && deparse_tightly(choice.operands[0]) != label) {
    label = fmt::format("{},{}", deparse_tightly(choice.operands[0]), label);
  }
  std::vector<Term> terms = build_terms(call.expression("formula"), network_of(*subgraph, call.network));
  for (Term& term : terms) {
    term = on_subgraph(std::move(term), subgraph);
    term.names = prefixed(fmt::format("S({})~", label), term.names);
  }
  return terms;
}

}  // namespace

Declarations subgraph_terms() {
  return {{"S",
           {},
           {takes::formula("formula"), takes::attribute("attrs")},
           Suits::any,
           Dependence::general,
           "The terms, among the actors that meet a condition; or between two sets (a~b), as two modes.",
           nullptr,
           on_chosen_actors}};
}

}  // namespace ergmpi
