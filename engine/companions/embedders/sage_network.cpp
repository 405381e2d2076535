#include "engine/companions/embedders/sage_network.hpp"

#include <algorithm>
#include <cmath>

#include "engine/companions/embedders/walks.hpp"

namespace ergmpi {
namespace {

/// All of the actor's partners or, if they are more than `most`, so many drawn with repeats.
void sample_partners(const Graph& graph, Actor actor, std::size_t most, Random& random, std::vector<Actor>& sample) {
  const std::span<const Actor> all = graph.neighbours(actor);
  sample.resize(std::min(all.size(), most));
  for (std::size_t at = 0; at < sample.size(); ++at)
    sample[at] = all.size() > most ? random_partner(graph, actor, random) : all[at];
}

void add_mean(const Matrix& values, std::span<const std::uint32_t> columns, auto&& sum) {
  for (const std::uint32_t column : columns) sum += values.col(column);
  if (!columns.empty()) sum /= static_cast<double>(columns.size());
}

}  // namespace

SageInput::SageInput(const Graph& graph, const Matrix& features)
    : own(features), around(Matrix::Zero(own.rows(), own.cols())) {
  for (Actor actor = 0; actor < graph.shape().actors; ++actor) {
    const std::span<const Actor> all = graph.neighbours(actor);
    add_mean(features, partners.emplace_back(all.begin(), all.end()), around.col(actor));
  }
}

SageInput::SageInput(const Graph& graph, const Matrix& features, std::span<const Actor> actors, Random& random) {
  std::vector<Actor> members(actors.begin(), actors.end());
  std::vector<Actor> sample;
  for (const Actor actor : actors) {
    sample_partners(graph, actor, 10, random, sample);
    for (std::uint32_t& partner : partners.emplace_back(sample)) {
      members.push_back(partner);
      partner = static_cast<std::uint32_t>(members.size() - 1);
    }
  }
  own = features(Eigen::indexing::all, members);
  around.setZero(own.rows(), own.cols());
  for (Eigen::Index column = 0; column < own.cols(); ++column) {
    sample_partners(graph, members[column], 25, random, sample);
    add_mean(features, sample, around.col(column));
  }
}

SagePass::SagePass(const SageWeights& weights, const SageInput& input)
    : weights_(&weights), input_(&input), hidden_{product(weights[0], input.own), product(weights[1], input.around)} {
  const Eigen::Index half = weights[0].rows();
  const Eigen::Index actors = std::ssize(input.partners);
  hidden_own_.resize(2 * half, actors);
  hidden_around_.setZero(2 * half, actors);
  for (Eigen::Index part = 0; part < 2; ++part) {
    Matrix& hidden = hidden_[part];
    hidden = hidden.cwiseMax(0);
    hidden_own_.middleRows(part * half, half) = hidden.leftCols(actors);
    for (Eigen::Index actor = 0; actor < actors; ++actor) {
      add_mean(hidden, input.partners[actor], hidden_around_.col(actor).segment(part * half, half));
    }
  }
  output_.resize(2 * half, actors);
  output_ << product(weights[2], hidden_own_), product(weights[3], hidden_around_);
  lengths_ = output_.colwise().norm().cwiseMax(1e-12);
  output_ *= lengths_.cwiseInverse().asDiagonal();
}

SageWeights SagePass::gradient(Matrix slopes) const {
  const SageWeights& weights = *weights_;
  const Eigen::Index half = weights[0].rows();
  const Eigen::Index actors = output_.cols();
  for (Eigen::Index actor = 0; actor < actors; ++actor) {
    slopes.col(actor) =
        (slopes.col(actor) - slopes.col(actor).dot(output_.col(actor)) * output_.col(actor)) / lengths_[actor];
  }
  SageWeights gradient{Matrix(), Matrix(), product(slopes.topRows(half), hidden_own_.transpose()),
                       product(slopes.bottomRows(half), hidden_around_.transpose())};
  const Matrix by_own = cross_product(weights[2], slopes.topRows(half));
  const Matrix by_around = cross_product(weights[3], slopes.bottomRows(half));
  for (Eigen::Index part = 0; part < 2; ++part) {
    Matrix by_hidden = Matrix::Zero(half, hidden_[part].cols());
    by_hidden.leftCols(actors) = by_own.middleRows(part * half, half);
    for (Eigen::Index actor = 0; actor < actors; ++actor) {
      const std::vector<std::uint32_t>& partners = input_->partners[actor];
      const double share = 1 / static_cast<double>(partners.size());
      for (const std::uint32_t partner : partners)
        by_hidden.col(partner) += share * by_around.col(actor).segment(part * half, half);
    }
    by_hidden.array() *= (hidden_[part].array() * 1e300).min(1);  // where it is above 0, without a branch
    gradient[part] = product(by_hidden, (part == 0 ? input_->own : input_->around).transpose());
  }
  return gradient;
}

SageLoss walk_loss(const Matrix& output, std::span<const std::vector<std::uint32_t>> cases) {
  SageLoss loss{0, Matrix::Zero(output.rows(), output.cols()), {}};
  const double share = 1 / static_cast<double>(cases.size());
  for (const std::vector<std::uint32_t>& columns : cases) {
    for (std::size_t at = 1; at < columns.size(); ++at) {
      const double sign = at == 1 ? 1 : -1;
      const double odds_against = std::exp(-sign * output.col(columns[0]).dot(output.col(columns[at])));
      const double slope = -share * sign * odds_against / (1 + odds_against);
      loss.value += share * std::log(1 + odds_against);
      loss.slopes.col(columns[0]) += slope * output.col(columns[at]);
      loss.slopes.col(columns[at]) += slope * output.col(columns[0]);
    }
  }
  return loss;
}

SageLoss label_loss(const Matrix& output, const Matrix& classifier, std::span<const std::uint32_t> labels) {
  const double share = 1 / static_cast<double>(labels.size());
  Matrix errors = product(classifier, output);
  double value = 0;
  for (Eigen::Index actor = 0; actor < errors.cols(); ++actor) {
    auto column = errors.col(actor);
    column = (column.array() - column.maxCoeff()).exp();
    column /= column.sum();
    value -= share * std::log(column[labels[actor]]);
    column[labels[actor]] -= 1;
  }
  errors *= share;
  return {value, cross_product(classifier, errors), product(errors, output.transpose())};
}

}  // namespace ergmpi
