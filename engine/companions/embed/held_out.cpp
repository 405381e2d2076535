#include "engine/companions/embed/held_out.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <set>

#include "engine/clustering/partitions.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

/// So many distinct pairs that are known to have no tie, in random order.
std::vector<Dyad> draw_untied(const PlainNetwork& network, std::size_t count, Random& random) {
  const Shape& shape = network.shape;
  const Actor tails = shape.bipartite() ? shape.first_mode : shape.actors;
  std::set<Dyad> seen;
  std::vector<Dyad> drawn;
  while (drawn.size() < count) {
    const auto tail = static_cast<Actor>(random.below(tails));
    const Dyad pair =
        shape.dyad(tail, shape.first_mode + static_cast<Actor>(random.below(shape.actors - shape.first_mode)));
    if (pair.tail == pair.head || std::ranges::binary_search(network.ties, pair) ||
        std::ranges::binary_search(network.missing, pair))
      continue;
    if (seen.insert(pair).second) drawn.push_back(pair);
  }
  return drawn;
}

MarkedPairs mark_pairs(std::span<const Dyad> ties, std::span<const Dyad> untied) {
  MarkedPairs marked{{ties.begin(), ties.end()}, std::vector(ties.size(), true)};
  marked.pairs.insert(marked.pairs.end(), untied.begin(), untied.end());
  marked.tied.resize(marked.pairs.size(), false);
  return marked;
}

}  // namespace

TieSplit::TieSplit(const PlainNetwork& network, double share, Random& random) {
  constexpr std::size_t most_training = 10'000;
  const auto share_of = [&](std::size_t count) {
    return static_cast<std::size_t>(std::llround(share * static_cast<double>(count)));
  };
  const std::size_t untied = network.shape.dyad_count() - network.ties.size() - network.missing.size();
  const std::size_t test_ties = share_of(network.ties.size());
  const std::size_t test_untied = std::min(test_ties, untied / 2);
  if (test_untied == 0 || test_ties == network.ties.size()) {
    throw InputError(
        fmt::format("With {} ties and {} pairs without one, a share of {} cannot be held out. Raise --hold-out, "
                    "or give --splits 0.",
                    network.ties.size(), untied, share));
  }
  std::vector<Dyad> ties;
  for (const std::uint32_t place : random_order(network.ties.size(), random)) ties.push_back(network.ties[place]);
  const std::span<const Dyad> rest = std::span(ties).subspan(test_ties);
  const std::size_t training_ties = std::min(rest.size(), most_training);
  const std::vector<Dyad> others = draw_untied(network, std::min(untied, test_untied + training_ties), random);
  test = mark_pairs(std::span(ties).first(test_ties), std::span(others).first(test_untied));
  training = mark_pairs(rest.first(training_ties), std::span(others).subspan(test_untied));
  kept.assign(rest.begin(), rest.end());
  std::ranges::sort(kept);
}

LabelSplit::LabelSplit(const KnownLabels& all, Random& random) : training{{}, {}, all.classes}, test(training) {
  const Partition fifth = random_partition(all.actors.size(), 5, random);
  for (std::size_t at = 0; at < all.actors.size(); ++at) {
    KnownLabels& part = fifth[at] == 0 ? test : training;
    part.actors.push_back(all.actors[at]);
    part.labels.push_back(all.labels[at]);
  }
}

}  // namespace ergmpi
