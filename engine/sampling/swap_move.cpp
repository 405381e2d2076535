#include "engine/sampling/swap_move.hpp"

#include "engine/sampling/repeated.hpp"
#include "engine/sampling/two_paths.hpp"

namespace ergmpi {
namespace {

template <class Births>
bool try_swap(const Births& births, double closing, ChainState& state, Random& random) {
  if (state.free_ties() == 0 || births.empty()) return false;
  const Graph& graph = state.graph();
  const Constraints& constraints = state.model().constraints();
  const std::uint32_t index = state.random_free_tie(random);
  const Dyad removed = graph.ties()[index];
  const double removal = state.weigh(removed, true);
  state.remove_at(index);

  // Both this proposal and its reverse draw their new tie from the network without either.
  const auto probability = [&](Dyad dyad) {
    return ((1 - closing) * births.probability(dyad)) + (closing > 0 ? closing * two_path_probability(graph, dyad) : 0);
  };
  const auto added = random.uniform() < closing ? draw_two_path(graph, random) : births.draw(random);
  if (added && !graph.has(*added) && state.is_free(*added) && constraints.degrees_permit(graph, *added, false) &&
      accept(removal + state.weigh(*added, false), probability(removed) / probability(*added), random)) {
    state.add(*added);
    if (!constraints.bounds_degrees() || constraints.degrees_hold(graph, removed)) return *added != removed;
    state.toggle(*added, true);
  }
  state.toggle(removed, false);
  return false;
}

template <class Births>
std::unique_ptr<Move> swap_move_with(std::shared_ptr<const Births> births, double closing) {
  return repeated([births = std::move(births), closing](ChainState& state, Random& random) {
    return try_swap(*births, closing, state, random);
  });
}

}  // namespace

std::unique_ptr<Move> swap_move(std::shared_ptr<const CellBirths> births, double closing) {
  return swap_move_with(std::move(births), closing);
}

std::unique_ptr<Move> swap_move(std::shared_ptr<const ListBirths> births, double closing) {
  return swap_move_with(std::move(births), closing);
}

}  // namespace ergmpi
