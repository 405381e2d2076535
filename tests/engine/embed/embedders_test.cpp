#include <cmath>
#include <map>
#include <numbers>

#include "engine/companions/embedders/netmf.hpp"
#include "engine/companions/embedders/sage_network.hpp"
#include "engine/companions/embedders/skip_gram.hpp"
#include "engine/companions/embedders/walk_matrix.hpp"
#include "engine/companions/embedders/walks.hpp"
#include "engine/companions/glm/spectrum.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

Matrix random_matrix(Eigen::Index rows, Eigen::Index columns, Random& random) {
  Matrix matrix(rows, columns);
  for (double& entry : matrix.reshaped()) entry = random.uniform() - 0.5;
  return matrix;
}

Matrix defined_walk_matrix(const Graph& graph, int window) {
  const Actor actors = graph.shape().actors;
  Matrix step = Matrix::Zero(actors, actors);
  Matrix power = step;
  Matrix sum = step;
  for (Actor actor = 0; actor < actors; ++actor) {
    for (const Actor partner : graph.neighbours(actor))
      step(actor, partner) = power(actor, actor) = 1.0 / graph.degree(actor);
  }
  for (int steps = 0; steps < window; ++steps) sum += power = product(step, power);
  return (sum * 2 * graph.tie_count() / window).array().max(1).log();
}

void check_derivatives(Matrix& weights, const Matrix& gradient, const std::function<double()>& loss) {
  constexpr double step = 1e-6;
  for (Eigen::Index at = 0; at < weights.size(); ++at) {
    const double saved = weights(at);
    weights(at) = saved + step;
    const double above = loss();
    weights(at) = saved - step;
    const double below = loss();
    weights(at) = saved;
    CHECK(gradient(at) == Approx((above - below) / (2 * step)).margin(1e-7).epsilon(1e-6));
  }
}

TEST_CASE("A walk's steps have node2vec's weights") {
  const Graph graph({5, false}, std::vector<Dyad>{{0, 1}, {0, 2}, {1, 2}, {1, 3}, {1, 4}});
  const WalkBias bias = GENERATE(WalkBias{1, 1}, WalkBias{0.25, 2}, WalkBias{4, 0.5}, WalkBias{1e9, 1e-3});
  Random random(Seed{1});
  std::array<Actor, 3> walk{};
  std::map<Actor, double> counts;
  double total = 0;
  for (int walks = 0; walks < 20'000; ++walks) {
    take_walks(graph, bias, walk, walk.size(), random);
    if (walk[1] != 1) continue;
    ++counts[walk[2]];
    ++total;
  }
  const double weights = (1 / bias.p) + 1 + (2 / bias.q);
  CHECK(total == Approx(10'000).epsilon(0.03));
  CHECK(counts[0] / total == Approx(1 / bias.p / weights).margin(0.015));
  CHECK(counts[2] / total == Approx(1 / weights).margin(0.015));
  CHECK(counts[3] / total == Approx(1 / bias.q / weights).margin(0.015));
}

TEST_CASE("A skip-gram step follows the gradient of its objective") {
  Random random(Seed{2});
  const Matrix vectors = 2 * random_matrix(7, 21, random);
  const Matrix contexts = 2 * random_matrix(7, 21, random);
  const std::vector<Actor> window{4, 0, 6};
  const SkipGramTargets targets{2, 1, 5, 5, 0, 3};
  Matrix expected_vectors = vectors;
  Matrix expected_contexts = contexts;
  for (const Actor actor : window) {
    for (std::size_t at = 0; at < targets.size(); ++at) {
      const double chance = 1 / (1 + std::exp(-vectors.row(actor).dot(contexts.row(targets[at]))));
      const double step = 0.5 * ((at == 0 ? 1 : 0) - chance);
      expected_vectors.row(actor) += step * contexts.row(targets[at]);
      expected_contexts.row(targets[at]) += step * vectors.row(actor);
    }
  }
  FloatRows own(vectors);
  FloatRows others(contexts);
  skip_gram_step(own, others, window, targets, 0.5);
  CHECK((own.matrix() - expected_vectors).cwiseAbs().maxCoeff() < 1e-4);
  CHECK((others.matrix() - expected_contexts).cwiseAbs().maxCoeff() < 1e-4);
}

TEST_CASE("NetMF factorises its defined target, and gives isolates nothing") {
  const Network network = random_network({90, false}, 0.03, 3);
  const Graph graph(network.shape, network.ties);
  const Eigenpairs expected = largest_eigenpairs(defined_walk_matrix(graph, 3), 40);
  REQUIRE(expected.values.minCoeff() < 0);
  const Netmf found = netmf(graph, 40, 3);
  const Matrix scaled = expected.vectors * expected.values.cwiseAbs().cwiseSqrt().asDiagonal();
  CHECK((found.singular_values - expected.values.cwiseAbs()).norm() < 1e-4);
  CHECK((product(found.coordinates, found.coordinates.transpose()) - product(scaled, scaled.transpose())).norm() <
        1e-2);
  CHECK(found.residual == 0);
  CHECK((found.coordinates.rowwise().norm().array() == 0).count() >= 90 - std::ssize(WalkMatrix(graph, 3).actors));
}

TEST_CASE("Lanczos passes find the spectrum of a ring, which is known") {
  constexpr Actor actors = 640;
  std::vector<Dyad> ties;
  const Shape shape{actors, false};
  for (Actor actor = 0; actor < actors; ++actor) {
    for (Actor step = 1; step <= 8; ++step) ties.push_back(shape.dyad(actor, (actor + step) % actors));
  }
  // With a window of 1 the target is log(40) at each tie, so its eigenvalues are a sum of cosines.
  const auto eigenvalue = [](int turns) {
    double sum = 0;
    for (int step = 1; step <= 8; ++step)
      sum += 2 * std::log(40) * std::cos(2 * std::numbers::pi * turns * step / actors);
    return sum;
  };
  const Netmf found = netmf(Graph(shape, ties), 5, 1);
  for (int axis = 0; axis < 5; ++axis)
    CHECK(found.singular_values[axis] == Approx(eigenvalue((axis + 1) / 2)).epsilon(1e-4));
  CHECK(found.residual < 0.01);
}

TEST_CASE("GraphSAGE's gradients agree with finite differences") {
  Random random(Seed{4});
  Network network = random_network({40, false}, 0.7, 5);  // dense enough that partners are sampled
  std::erase_if(network.ties, [](Dyad tie) { return tie.tail == 0 || (tie.tail == 1 && tie.head > 5); });
  const Graph graph(network.shape, network.ties);
  const Matrix features = random_matrix(3, 40, random);
  const SageInput input = GENERATE(false, true)
                              ? SageInput(graph, features)
                              : SageInput(graph, features, std::vector<Actor>{0, 1, 7, 7, 30}, random);
  SageWeights weights{random_matrix(3, 3, random), random_matrix(3, 3, random), random_matrix(3, 6, random),
                      random_matrix(3, 6, random)};
  Matrix classifier = random_matrix(4, 6, random);

  const bool supervised = GENERATE(false, true);
  const std::vector<std::vector<std::uint32_t>> cases{{0, 1, 2, 3, 3}, {4, 2, 0, 4}};
  std::vector<std::uint32_t> labels;
  while (labels.size() < input.partners.size()) labels.push_back(labels.size() % 4);
  const auto loss = [&] {
    const SagePass pass(weights, input);
    return supervised ? label_loss(pass.output(), classifier, labels) : walk_loss(pass.output(), cases);
  };
  const SageLoss here = loss();
  const SageWeights gradient = SagePass(weights, input).gradient(here.slopes);
  for (std::size_t part = 0; part < weights.size(); ++part) {
    REQUIRE(gradient[part].norm() > 1e-3);
    check_derivatives(weights[part], gradient[part], [&] { return loss().value; });
  }
  if (supervised) check_derivatives(classifier, here.classifier_slopes, [&] { return loss().value; });
}

}  // namespace
}  // namespace ergmpi::testing
