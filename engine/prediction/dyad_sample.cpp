#include "engine/prediction/dyad_sample.hpp"

#include <algorithm>
#include <numeric>

namespace ergmpi {
namespace {

/// Two different places below `count`, in random order.
std::pair<std::uint64_t, std::uint64_t> two_places(Random& random, std::uint64_t count) {
  const std::uint64_t first = random.below(count);
  return {first, (first + 1 + random.below(count - 1)) % count};
}

}  // namespace

DyadSample::DyadSample(Shape shape, std::span<const Dyad> ties) : shape_(shape), begin_(shape.actors + 1) {
  std::vector<Dyad> both_ways(ties.begin(), ties.end());
  for (const Dyad tie : ties) both_ways.push_back(tie.reversed());
  std::ranges::sort(both_ways);
  both_ways.erase(std::ranges::unique(both_ways).begin(), both_ways.end());
  for (const auto [tail, head] : both_ways) {
    neighbours_.push_back(head);
    ++begin_[tail + 1];
  }
  std::partial_sum(begin_.begin(), begin_.end(), begin_.begin());
  std::uint64_t paths = 0;
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    const std::uint64_t degree = neighbours(actor).size();
    paths_up_to_.push_back(paths += degree * (degree - 1));
  }
}

void DyadSample::visit_neighbours(const DyadCensus::Visitor& visitor) const {
  for (Actor actor = 0; actor < shape_.actors; ++actor) {
    for (const Actor other : neighbours(actor)) {
      if (shape_.directed || actor < other) visitor({actor, other}, 1);
    }
  }
}

double DyadSample::paths_between(Actor one, Actor other) const {
  if (neighbours(one).size() > neighbours(other).size()) std::swap(one, other);
  const auto shared = [&](Actor middle) { return std::ranges::binary_search(neighbours(other), middle); };
  return static_cast<double>(std::ranges::count_if(neighbours(one), shared)) * (shape_.directed ? 1 : 2);
}

Dyad DyadSample::draw_uniformly(Random& random) const {
  if (shape_.bipartite()) {
    return {static_cast<Actor>(random.below(shape_.first_mode)),
            static_cast<Actor>(shape_.first_mode + random.below(shape_.actors - shape_.first_mode))};
  }
  const auto [tail, head] = two_places(random, shape_.actors);
  return shape_.dyad(static_cast<Actor>(tail), static_cast<Actor>(head));
}

Dyad DyadSample::draw_path_ends(Random& random) const {
  const auto middle = std::ranges::upper_bound(paths_up_to_, random.below(paths_up_to_.back())) - paths_up_to_.begin();
  const auto ends = neighbours(static_cast<Actor>(middle));
  const auto [tail, head] = two_places(random, ends.size());
  return shape_.dyad(ends[tail], ends[head]);
}

void DyadSample::visit_drawn(Random& random, std::size_t draws, const DyadCensus::Visitor& visitor) const {
  const auto paths = static_cast<double>(paths_up_to_.back());
  const bool by_paths = paths > 0 && !shape_.bipartite();  // between two modes, a two-path's ends are no dyad
  const auto visit = [&](Dyad dyad) {
    if (std::ranges::binary_search(neighbours(dyad.tail), dyad.head)) return;
    const double chance =
        (1 / static_cast<double>(shape_.dyad_count())) + (by_paths ? paths_between(dyad.tail, dyad.head) / paths : 0);
    visitor(dyad, 1 / (static_cast<double>(draws) * chance));
  };
  for (std::size_t draw = 0; draw < draws; ++draw) {
    visit(draw_uniformly(random));
    if (by_paths) visit(draw_path_ends(random));
  }
}

}  // namespace ergmpi
