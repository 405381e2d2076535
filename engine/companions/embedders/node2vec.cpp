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
        contexts_(graph.shape().actors, dimensions),
        walk_(options.length) {
    std::vector<double> visits(graph.shape().actors);
    for_each_walk([&] {
      for (const Actor actor : walk_) ++visits[actor];
      for (std::size_t axis = 0; axis < dimensions; ++axis) {
        vectors_.at(walk_.front(), axis) =
            static_cast<float>((random_.uniform() - 0.5) / static_cast<double>(dimensions));
      }
    });
    for (double& count : visits) count = std::pow(count, 0.75);
    negatives_ = AliasTable(visits);
  }

  Matrix learn() {
    constexpr double first_rate = 0.025;
    constexpr double last_rate = 0.0001;
    double starts = 0;
    for (Actor actor = 0; actor < graph_.shape().actors; ++actor) starts += graph_.degree(actor) > 0 ? 1 : 0;
    const double fall = (first_rate - last_rate) / starts / static_cast<double>(options_.walks);
    double rate = first_rate;
    for (std::size_t round = 0; round < options_.walks; ++round) {
      for_each_walk([&] {
        learn_from_walk(static_cast<float>(rate));
        rate -= fall;
      });
    }
    return vectors_.matrix();
  }

 private:
  /// One from each actor who has a tie.
  void for_each_walk(auto use) {
    for (const Actor start : random_order(graph_.shape().actors, random_)) {
      if (graph_.degree(start) == 0) continue;
      walk_.front() = start;
      take_walk(graph_, options_.bias, walk_, random_);
      use();
    }
  }

  /// They are drawn a step ahead, so that their rows arrive in time.
  SkipGramTargets draw_targets(std::size_t centre) {
    SkipGramTargets targets{walk_[std::min(centre, walk_.size() - 1)]};
    for (Actor& negative : std::span(targets).subspan(1)) negative = negatives_.draw(random_);
    for (const Actor target : targets) contexts_.prefetch(target);
    vectors_.prefetch(walk_[std::min(centre + options_.window, walk_.size() - 1)]);
    return targets;
  }

  void learn_from_walk(float rate) {
    std::array<Actor, 2 * max_window> window{};
    SkipGramTargets next = draw_targets(0);
    for (std::size_t centre = 0; centre < walk_.size(); ++centre) {
      const SkipGramTargets targets = std::exchange(next, draw_targets(centre + 1));
      const std::size_t reach = 1 + random_.below(options_.window);
      std::size_t size = 0;
      for (std::size_t at = centre - std::min(centre, reach); at <= std::min(centre + reach, walk_.size() - 1); ++at) {
        if (at != centre) window[size++] = walk_[at];
      }
      skip_gram_step(vectors_, contexts_, std::span(window).first(size), targets, rate);
    }
  }

  const Graph& graph_;
  Node2vecOptions options_;
  Random random_;
  FloatRows vectors_;
  FloatRows contexts_;
  std::vector<Actor> walk_;
  AliasTable negatives_;
};

}  // namespace

Matrix node2vec(const Graph& graph, std::size_t dimensions, const Node2vecOptions& options, Seed seed) {
  return WalkLearner(graph, dimensions, options, seed).learn();
}

}  // namespace ergmpi
