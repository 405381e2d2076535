#include "engine/companions/embedders/node2vec.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/clustering/partitions.hpp"
#include "engine/companions/embedders/skip_gram.hpp"
#include "engine/sampling/dice.hpp"

namespace ergmpi {
namespace {

class WalkLearner {
 public:
  WalkLearner(const Graph& graph, std::size_t dimensions, const Node2vecOptions& options, Seed seed)
      : graph_(graph),
        options_(options),
        random_(seed),
        vectors_(graph.shape().actors, dimensions),
        contexts_(graph.shape().actors, dimensions) {
    for (Actor actor = 0; actor < graph.shape().actors; ++actor) {
      if (graph.degree(actor) > 0) starts_.push_back(actor);
    }
    std::vector<double> visits(graph.shape().actors);
    for_each_walk([&](std::span<const Actor> walk) {
      for (const Actor actor : walk) ++visits[actor];
      for (std::size_t axis = 0; axis < dimensions; ++axis) {
        vectors_.at(walk.front(), axis) =
            static_cast<float>((random_.uniform() - 0.5) / static_cast<double>(dimensions));
      }
    });
    for (double& count : visits) count = std::pow(count, 0.75);
    negatives_ = AliasTable(visits);
  }

  Matrix learn() {
    constexpr double first_rate = 0.025;
    constexpr double last_rate = 0.0001;
    const double fall =
        (first_rate - last_rate) / static_cast<double>(starts_.size()) / static_cast<double>(options_.walks);
    double rate = first_rate;
    for (std::size_t round = 0; round < options_.walks; ++round) {
      for_each_walk([&](std::span<const Actor> walk) {
        learn_from_walk(walk, static_cast<float>(rate));
        rate -= fall;
      });
    }
    return vectors_.matrix();
  }

 private:
  /// One from each actor who has a tie.
  void for_each_walk(auto use) {
    constexpr std::size_t together = 32;
    const std::size_t length = options_.length;
    const std::vector<std::uint32_t> order = random_order(starts_.size(), random_);
    std::vector<Actor> walks;
    for (std::size_t first = 0; first < order.size(); first += together) {
      const std::size_t count = std::min(together, order.size() - first);
      walks.resize(count * length);
      for (std::size_t at = 0; at < count; ++at) walks[at * length] = starts_[order[first + at]];
      take_walks(graph_, options_.bias, walks, length, random_);
      for (std::size_t at = 0; at < count; ++at) use(std::span(walks).subspan(at * length, length));
    }
  }

  /// They are drawn a step ahead, so that their rows arrive in time.
  SkipGramTargets draw_targets(std::span<const Actor> walk, std::size_t centre) {
    SkipGramTargets targets{walk[std::min(centre, walk.size() - 1)]};
    for (Actor& negative : std::span(targets).subspan(1)) negative = negatives_.draw(random_);
    for (const Actor target : targets) contexts_.prefetch(target);
    vectors_.prefetch(walk[std::min(centre + options_.window, walk.size() - 1)]);
    return targets;
  }

  void learn_from_walk(std::span<const Actor> walk, float rate) {
    std::array<Actor, 2 * max_window> window{};
    SkipGramTargets next = draw_targets(walk, 0);
    for (std::size_t centre = 0; centre < walk.size(); ++centre) {
      const SkipGramTargets targets = std::exchange(next, draw_targets(walk, centre + 1));
      const std::size_t reach = 1 + random_.below(options_.window);
      std::size_t size = 0;
      for (std::size_t at = centre - std::min(centre, reach); at <= std::min(centre + reach, walk.size() - 1); ++at) {
        if (at != centre) window[size++] = walk[at];
      }
      skip_gram_step(vectors_, contexts_, std::span(window).first(size), targets, rate);
    }
  }

  const Graph& graph_;
  Node2vecOptions options_;
  Random random_;
  FloatRows vectors_;
  FloatRows contexts_;
  std::vector<Actor> starts_;
  AliasTable negatives_;
};

}  // namespace

Matrix node2vec(const Graph& graph, std::size_t dimensions, const Node2vecOptions& options, Seed seed) {
  return WalkLearner(graph, dimensions, options, seed).learn();
}

}  // namespace ergmpi
