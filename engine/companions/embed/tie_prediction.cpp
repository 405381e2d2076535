#include "engine/companions/embed/tie_prediction.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/companions/embed/ridge_logit.hpp"
#include "engine/network/named_columns.hpp"

namespace ergmpi {
namespace {

Matrix pair_features(const Matrix& coordinates, std::span<const Dyad> pairs, PairFeatures kind) {
  Matrix features(pairs.size(), coordinates.cols());
  for (Eigen::Index axis = 0; axis < features.cols(); ++axis) {
    std::ranges::transform(pairs, features.col(axis).begin(), [&](Dyad pair) {
      const double tail = coordinates(pair.tail, axis);
      const double head = coordinates(pair.head, axis);
      if (kind == PairFeatures::product) return tail * head;
      if (kind == PairFeatures::mean) return (tail + head) / 2;
      return kind == PairFeatures::absolute ? std::abs(tail - head) : (tail - head) * (tail - head);
    });
  }
  return features;
}

/// A directed covariate counts both ways.
Matrix covariate_features(const EmbedData& data, std::span<const Dyad> pairs) {
  Matrix features(pairs.size(), data.options.covariates.size());
  for (Eigen::Index column = 0; column < features.cols(); ++column) {
    const Covariate& covariate = covariate_named(data.network, data.options.covariates[column]);
    const auto value = [&](Dyad dyad) {
      const auto found = std::ranges::lower_bound(covariate.dyads, dyad);
      return found != covariate.dyads.end() && *found == dyad ? covariate.values[found - covariate.dyads.begin()] : 0;
    };
    std::ranges::transform(pairs, features.col(column).begin(),
                           [&](Dyad pair) { return value(pair) + value(pair.reversed()); });
  }
  return features;
}

void add_baselines(const Graph& graph, const MarkedPairs& test, HeldOutScores& scores) {
  Matrix values = Matrix::Zero(std::ssize(test.pairs), 4);
  for (Eigen::Index at = 0; at < values.rows(); ++at) {
    auto [fewer, more] = test.pairs[at];
    if (graph.degree(fewer) > graph.degree(more)) std::swap(fewer, more);
    const double low = graph.degree(fewer);
    const double high = graph.degree(more);
    double shared = 0;
    double adamic_adar = 0;
    for (const Actor partner : graph.neighbours(fewer)) {
      if (!graph.has({partner, more})) continue;
      ++shared;
      adamic_adar += 1 / std::log(graph.degree(partner));
    }
    values.row(at) << low * high, shared, shared / std::max(1.0, low + high - shared), adamic_adar;
  }
  constexpr std::array names{"degree_product", "shared_partners", "jaccard", "adamic_adar"};
  const Eigen::Index useful = graph.shape().bipartite() ? 1 : values.cols();  // two modes share no partners
  for (Eigen::Index column = 0; column < useful; ++column)
    scores.add(names[column], ranking_scores(values.col(column), test.tied));
}

}  // namespace

std::array<double, 2> ranking_scores(const Vector& scores, const std::vector<bool>& outcomes) {
  Indices order(outcomes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater{}, [&](Eigen::Index at) { return scores[at]; });
  double hits = 0;
  double misses = 0;
  double area = 0;
  double precision = 0;
  for (auto first = order.begin(); first != order.end();) {
    const auto last =
        std::find_if(first + 1, order.end(), [&](Eigen::Index at) { return scores[at] != scores[*first]; });
    const auto new_hits =
        static_cast<double>(std::count_if(first, last, [&](Eigen::Index at) { return outcomes[at]; }));
    const double new_misses = static_cast<double>(last - first) - new_hits;
    area += new_misses * (hits + (new_hits / 2));
    hits += new_hits;
    misses += new_misses;
    precision += new_hits * hits / (hits + misses);
    first = last;
  }
  return {area / (hits * misses), precision / hits};
}

HeldOutScores score_ties(const EmbedData& data, const TieSplit& split, const Graph& graph, const Matrix& coordinates,
                         Random& random) {
  HeldOutScores scores;
  scores.cases = std::ranges::count(split.test.tied, true);
  const auto classify = [&](const char* name, auto features_of) {
    const RidgeLogit classifier(features_of(split.training.pairs), split.training.tied, random);
    scores.add(name, ranking_scores(classifier.log_odds(features_of(split.test.pairs)), split.test.tied));
  };
  classify("embedding",
           [&](std::span<const Dyad> pairs) { return pair_features(coordinates, pairs, data.options.pair_features); });
  add_baselines(graph, split.test, scores);
  if (!data.options.covariates.empty())
    classify("covariates", [&](std::span<const Dyad> pairs) { return covariate_features(data, pairs); });
  return scores;
}

}  // namespace ergmpi
