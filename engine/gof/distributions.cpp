#include "engine/gof/distributions.hpp"

#include <bit>
#include <cstdint>
#include <numeric>
#include <utility>

namespace ergmpi {
namespace {

void count(Histogram& histogram, std::size_t value, double times = 1) {
  if (value >= histogram.size()) histogram.resize(value + 1);
  histogram[value] += times;
}

double ordered_pairs(const Graph& graph) { return graph.shape().actors * (graph.shape().actors - 1.0); }

/// Breadth-first search from up to 64 sources at once, one bit for each.
class WordSearch {
 public:
  explicit WordSearch(const Graph& graph) : graph_(graph), arriving_(graph.shape().actors) {}

  void count_from(std::span<const Actor> sources, Histogram& histogram) {
    reached_.assign(graph_.shape().actors, 0);
    for (std::size_t bit = 0; bit < sources.size(); ++bit) {
      frontier_.emplace_back(sources[bit], reached_[sources[bit]] = std::uint64_t{1} << bit);
    }
    for (std::size_t distance = 1; !frontier_.empty(); ++distance) {
      if (const std::uint64_t pairs = step(); pairs > 0) count(histogram, distance, static_cast<double>(pairs));
    }
  }

 private:
  std::uint64_t step() {
    touched_.resize(graph_.shape().actors + 1);
    std::size_t touched = 0;
    for (const auto& [actor, sources] : frontier_) {
      for (const Actor next : graph_.neighbours(actor)) {
        const std::uint64_t fresh = sources & ~reached_[next];
        touched_[touched] = next;
        touched += static_cast<std::size_t>(fresh != 0) & static_cast<std::size_t>(arriving_[next] == 0);
        arriving_[next] |= fresh;
      }
    }
    frontier_.clear();
    std::uint64_t pairs = 0;
    for (const Actor actor : std::span(touched_).first(touched)) {
      const std::uint64_t sources = std::exchange(arriving_[actor], 0);
      reached_[actor] |= sources;
      pairs += std::popcount(sources);
      frontier_.emplace_back(actor, sources);
    }
    return pairs;
  }

  const Graph& graph_;
  std::vector<std::uint64_t> reached_;
  std::vector<std::uint64_t> arriving_;
  std::vector<Actor> touched_;
  std::vector<std::pair<Actor, std::uint64_t>> frontier_;
};

}  // namespace

Histogram degree_histogram(const Graph& graph, Side side, Actor first, Actor last) {
  Histogram histogram(1);
  for (Actor actor = first; actor < last; ++actor) count(histogram, graph.degree(actor, side));
  return histogram;
}

Histogram partner_histogram(const Graph& graph, bool ties_only) {
  Histogram histogram(1);
  std::vector<std::uint32_t> partners(graph.shape().actors);
  const auto for_each_two_path = [&](Actor start, const auto& action) {
    for (const Actor middle : graph.neighbours(start)) {
      for (const Actor end : graph.neighbours(middle)) action(end);
    }
  };
  for (Actor start = 0; start < graph.shape().actors; ++start) {
    for_each_two_path(start, [&](Actor end) { ++partners[end]; });
    partners[start] = 0;
    if (ties_only) {
      for (const Actor end : graph.neighbours(start)) count(histogram, partners[end]);
    }
    for_each_two_path(start, [&](Actor end) {
      const std::uint32_t shared = std::exchange(partners[end], 0);
      if (shared > 0 && !ties_only) count(histogram, shared);
    });
  }
  if (!ties_only) histogram[0] = ordered_pairs(graph) - std::accumulate(histogram.begin(), histogram.end(), 0.0);
  for (double& pairs : histogram) pairs /= graph.shape().directed ? 1 : 2;
  return histogram;
}

Histogram distance_histogram(const Graph& graph, Actor sources) {
  const Actor actors = graph.shape().actors;
  Histogram histogram(1);
  WordSearch search(graph);
  std::vector<Actor> batch;
  for (std::uint64_t k = 0; k < sources; ++k) {
    const auto source = static_cast<Actor>(k * actors / sources);
    if (graph.degree(source) > 0) batch.push_back(source);
    if (batch.size() < 64 && k + 1 < sources) continue;
    search.count_from(batch, histogram);
    batch.clear();
  }
  for (double& pairs : histogram) pairs *= static_cast<double>(actors) / sources;
  histogram[0] = ordered_pairs(graph) - std::accumulate(histogram.begin(), histogram.end(), 0.0);
  for (double& pairs : histogram) pairs /= graph.shape().directed ? 1 : 2;
  return histogram;
}

}  // namespace ergmpi
