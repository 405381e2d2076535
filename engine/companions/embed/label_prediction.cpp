#include "engine/companions/embed/label_prediction.hpp"

#include <algorithm>

#include "engine/clustering/partitions.hpp"
#include "engine/companions/embed/ridge_logit.hpp"

namespace ergmpi {
namespace {

std::uint32_t place_of_most(const Vector& votes) {
  return static_cast<std::uint32_t>(std::ranges::max_element(as_span(votes)) - as_span(votes).begin());
}

/// The accuracy, and the mean F1 of the labels that occur or are predicted.
std::array<double, 2> label_scores(const KnownLabels& test, auto predict) {
  Eigen::ArrayXd right = Eigen::ArrayXd::Zero(static_cast<Eigen::Index>(test.classes));
  Eigen::ArrayXd mentions = right;
  for (std::size_t at = 0; at < test.actors.size(); ++at) {
    const std::uint32_t guess = predict(test.actors[at]);
    ++mentions[guess];
    ++mentions[test.labels[at]];
    right[guess] += guess == test.labels[at] ? 1 : 0;
  }
  return {right.sum() / static_cast<double>(test.actors.size()),
          (2 * right / mentions.max(1)).sum() / mentions.min(1).sum()};
}

}  // namespace

std::vector<std::uint32_t> predict_labels(const Matrix& coordinates, const KnownLabels& known, Random& random) {
  std::vector<std::uint32_t> cases = random_order(known.actors.size(), random);
  cases.resize(std::min<std::size_t>(cases.size(), 10'000));
  Matrix predictors(cases.size(), coordinates.cols());
  for (Eigen::Index at = 0; at < predictors.rows(); ++at) predictors.row(at) = coordinates.row(known.actors[cases[at]]);

  std::vector<std::uint32_t> predicted(coordinates.rows());
  Vector highest = Vector::Constant(coordinates.rows(), -HUGE_VAL);
  for (std::uint32_t label = 0; label < known.classes; ++label) {
    std::vector<bool> outcomes;
    outcomes.reserve(cases.size());
    for (const std::uint32_t place : cases) outcomes.push_back(known.labels[place] == label);
    const Vector log_odds = RidgeLogit(predictors, outcomes, random).log_odds(coordinates);
    for (Eigen::Index actor = 0; actor < log_odds.size(); ++actor) {
      if (log_odds[actor] > highest[actor]) predicted[actor] = label;
    }
    highest = highest.cwiseMax(log_odds);
  }
  return predicted;
}

HeldOutScores score_labels(const LabelSplit& split, const Graph& graph, const Matrix& coordinates, Random& random) {
  const KnownLabels& known = split.training;
  Vector shares = Vector::Zero(static_cast<Eigen::Index>(known.classes));
  std::vector<std::int64_t> label_of(graph.shape().actors, -1);
  for (std::size_t at = 0; at < known.actors.size(); ++at) {
    label_of[known.actors[at]] = known.labels[at];
    shares[known.labels[at]] += 1 / static_cast<double>(known.actors.size() + 1);
  }
  const auto by_partners = [&](Actor actor) {
    Vector votes = shares;  // under one vote, so they only break a draw
    for (const Actor partner : graph.neighbours(actor)) {
      if (label_of[partner] >= 0) ++votes[label_of[partner]];
    }
    return place_of_most(votes);
  };
  const std::vector<std::uint32_t> predicted = predict_labels(coordinates, known, random);

  HeldOutScores scores;
  scores.cases = split.test.actors.size();
  scores.add("embedding", label_scores(split.test, [&](Actor actor) { return predicted[actor]; }));
  scores.add("label_frequency", label_scores(split.test, [&](Actor /*actor*/) { return place_of_most(shares); }));
  scores.add("partners_labels", label_scores(split.test, by_partners));
  return scores;
}

}  // namespace ergmpi
