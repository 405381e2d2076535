#include "engine/companions/embedders/sage_training.hpp"

#include <algorithm>
#include <cmath>

#include "engine/companions/embedders/walks.hpp"
#include "engine/sampling/dice.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t batch_cases = 256;

Matrix glorot(std::size_t outputs, std::size_t inputs, Random& random) {
  const double bound = std::sqrt(6 / static_cast<double>(outputs + inputs));
  Matrix weights(outputs, inputs);
  for (double& weight : weights.reshaped()) weight = bound * ((2 * random.uniform()) - 1);
  return weights;
}

/// Kingma and Ba's (2015) steps for one matrix.
class Adam {
 public:
  void descend(Matrix& weights, const Matrix& gradient, double rate) {
    if (steps_++ == 0) mean_ = square_ = Eigen::ArrayXXd::Zero(weights.rows(), weights.cols());
    const Eigen::ArrayXXd clipped = gradient.array().max(-5).min(5);
    mean_ += 0.1 * (clipped - mean_);
    square_ += 0.001 * (clipped.square() - square_);
    const double unbiased = rate * std::sqrt(1 - std::pow(0.999, steps_)) / (1 - std::pow(0.9, steps_));
    weights.array() -= unbiased * mean_ / (square_.sqrt() + 1e-8);
  }

 private:
  Eigen::ArrayXXd mean_;
  Eigen::ArrayXXd square_;
  int steps_ = 0;
};

class SageTrainer {
 public:
  SageTrainer(const Graph& graph, const Matrix& features, const KnownLabels& known, std::size_t dimensions, Seed seed)
      : graph_(graph),
        features_(features),
        known_(known),
        random_(seed),
        classifier_(glorot(known.classes, dimensions, random_)) {
    for (std::size_t part = 0; part < weights_.size(); ++part)
      weights_[part] = glorot(dimensions / 2, part < 2 ? features.rows() : dimensions, random_);
    std::vector<double> weights;
    for (Actor actor = 0; actor < graph.shape().actors; ++actor) {
      weights.push_back(std::pow(graph.degree(actor), 0.75));
      if (graph.degree(actor) > 0) connected_.push_back(actor);
    }
    negatives_ = AliasTable(weights);
  }

  SageTraining train(std::size_t epochs) {
    const bool supervised = !known_.actors.empty();
    const std::size_t batches =
        std::max<std::size_t>(20, (supervised ? known_.actors : connected_).size() / batch_cases);
    std::vector<double> losses(epochs);
    for (double& loss : losses) {
      for (std::size_t batch = 0; batch < batches; ++batch)
        loss += (supervised ? learn_labels() : learn_walks()) / static_cast<double>(batches);
    }
    return {weights_, losses};
  }

 private:
  double learn_walks() {
    constexpr std::size_t longest_walk = 5;
    constexpr std::size_t negatives = 20;
    constexpr std::size_t pool = 128;  // from which each case takes its negatives, so that few need embedding
    std::vector<Actor> actors(pool);
    for (Actor& actor : actors) actor = negatives_.draw(random_);
    std::vector<std::vector<std::uint32_t>> cases(batch_cases);
    for (std::vector<std::uint32_t>& columns : cases) {
      const auto column = static_cast<std::uint32_t>(actors.size());
      const Actor start = connected_[random_.below(connected_.size())];
      Actor met = random_partner(graph_, start, random_);
      for (auto steps = random_.below(longest_walk); steps > 0 || met == start; steps -= steps > 0 ? 1 : 0)
        met = random_partner(graph_, met, random_);
      actors.insert(actors.end(), {start, met});
      columns = {column, column + 1};
      while (columns.size() < 2 + negatives) columns.push_back(static_cast<std::uint32_t>(random_.below(pool)));
    }
    return learn(actors, 0.003, [&](const Matrix& output) { return walk_loss(output, cases); });
  }

  double learn_labels() {
    std::vector<Actor> actors;
    std::vector<std::uint32_t> labels;
    while (actors.size() < batch_cases) {
      const std::size_t place = random_.below(known_.actors.size());
      actors.push_back(known_.actors[place]);
      labels.push_back(known_.labels[place]);
    }
    return learn(actors, 0.01, [&](const Matrix& output) { return label_loss(output, classifier_, labels); });
  }

  double learn(std::span<const Actor> actors, double rate, auto loss_of) {
    const SageInput input(graph_, features_, actors, random_);
    const SagePass pass(weights_, input);
    SageLoss loss = loss_of(pass.output());
    const SageWeights gradient = pass.gradient(std::move(loss.slopes));
    for (std::size_t part = 0; part < weights_.size(); ++part)
      steps_[part].descend(weights_[part], gradient[part], rate);
    if (loss.classifier_slopes.size() > 0) steps_.back().descend(classifier_, loss.classifier_slopes, rate);
    return loss.value;
  }

  const Graph& graph_;
  const Matrix& features_;
  const KnownLabels& known_;
  Random random_;
  Matrix classifier_;
  SageWeights weights_;
  std::array<Adam, 5> steps_;  ///< for the weights, and then the classifier
  std::vector<Actor> connected_;
  AliasTable negatives_;
};

}  // namespace

SageTraining train_graphsage(const Graph& graph, const Matrix& features, const KnownLabels& known,
                             std::size_t dimensions, std::size_t epochs, Seed seed) {
  return SageTrainer(graph, features, known, dimensions, seed).train(epochs);
}

Matrix apply_graphsage(const SageWeights& weights, const Graph& graph, const Matrix& features) {
  const SageInput input(graph, features);
  return SagePass(weights, input).output().transpose();
}

}  // namespace ergmpi
