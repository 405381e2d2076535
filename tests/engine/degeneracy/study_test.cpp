#include "engine/degeneracy/study.hpp"

#include <cmath>
#include <map>

#include "engine/degeneracy/ladder_pass.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

FitOptions estimator(Method method) {
  FitOptions options;
  options.method = method;
  options.godambe = false;
  options.loglik = false;
  return options;
}

/// By point and first replicate.
using Blocks = std::map<std::pair<std::size_t, std::size_t>, Replicates>;

void run_study(const Shared<Model>& model, const StudyPlan& plan, Blocks& blocks) {
  Team team;
  Observer observer;
  study(model, plan, team, observer, [&](std::size_t point, std::size_t first, bool trusted, const Replicates& block) {
    CHECK(trusted);
    CHECK(blocks.emplace(std::pair(point, first), block).second);
  });
}

void check_draws(const std::string& constraints, bool exact) {
  constexpr std::size_t replicates = 2000;
  const auto model =
      model_of(random_network({5, false, 0}, 0.4, 2), "edges + triangle + nodematch('group')", constraints);
  const std::vector<double> truth{-2.5, 2.4, 0.5};
  Blocks blocks;
  run_study(model, {{truth, {}}, exact, {0.01, 1e8, {3}}, {}, replicates, {}}, blocks);
  std::vector<double> sums(truth.size());
  for (const auto& [place, block] : blocks) {
    for (std::size_t cell = 0; cell < block.statistics.size(); ++cell)
      sums[cell % truth.size()] += block.statistics[cell];
  }
  const SampleSpace space(*model, {truth, {}, false});
  for (std::size_t k = 0; k < truth.size(); ++k) {
    CHECK(sums[k] / replicates == Approx(space.mean()[k]).margin(4 * space.sd()[k] / std::sqrt(replicates)));
  }
}

}  // namespace

TEST_CASE("replicates come from the right mixture of modes") {
  check_draws("", true);
  check_draws("", false);
  check_draws("bd(maxout=3)", true);
  check_draws("bd(maxout=3)", false);
}

TEST_CASE("networks drawn on a rung have the model's distribution there") {
  Network network = random_network({4, true, 0}, 0, 1);
  for (const std::size_t rung : {3, 10}) {
    const std::vector<Dyad> dyads = all_dyads(network.shape);
    network.ties.assign(dyads.begin(), dyads.begin() + static_cast<std::ptrdiff_t>(rung));
    const std::vector<double> coefficients{1, 0.8};
    const SampleSpace truth(*model_of(network, "mutual + ttriple", "edges"), {coefficients, {}, false});
    const auto networks = PassTask{coefficients, Pace::even(12, 500), rung == 3, {1}}.draw(
        *model_of(network, "mutual + ttriple"), std::vector<std::uint64_t>(8000, rung));
    std::size_t next = 0;
    CHECK(truth.distance_from([&] { return std::span(networks[next++]); }, 8000) < 0.08);
  }
}

TEST_CASE("shards have the replicates of the whole study") {
  const auto model = model_of(random_network({6, false, 0}, 0, 1), "edges + triangle");
  for (const bool exact : {true, false}) {
    StudyPlan plan{
        {{0, 0}, {{0, {-1, 0}}, {1, {0, 0.3}}}}, exact, {0.03, 1e7, {1}}, {}, 130, {estimator(Method::mple)}};
    Blocks whole;
    run_study(model, plan, whole);
    Blocks parts;
    for (plan.shard.count = 3; plan.shard.index < 3; ++plan.shard.index) run_study(model, plan, parts);
    REQUIRE(parts.size() == whole.size());
    for (const auto& [place, block] : whole) CHECK(to_bytes(parts[place]) == to_bytes(block));
  }
}

TEST_CASE("a failed refit is only an outcome") {
  const auto model = model_of(random_network({5, false, 0}, 0, 1), "edges + triangle");
  FitOptions refused = estimator(Method::exact);
  refused.taper = true;
  const Refitter refitter{{0, 0}, {estimator(Method::exact), estimator(Method::mple), refused}, {1}};
  const Replicates replicates = refitter(*model, {{}, {{0, 1}, {0, 2}, {1, 2}, {3, 4}}});
  using enum Refit;
  CHECK(replicates.outcomes == std::vector{infinite, infinite, failed, estimated, recedes, failed});
  CHECK(replicates.estimates[0] == -HUGE_VAL);
  CHECK(std::isfinite(replicates.std_errors[6]));
  CHECK(std::isnan(replicates.estimates[8]));
}

TEST_CASE("accuracy is measured among finite estimates") {
  Accuracy accuracy;
  accuracy.add(1, 1);
  accuracy.add(-3, 1);
  accuracy.add(5, NAN);
  accuracy.add(NAN, NAN);
  CHECK(accuracy.bias() == 1);
  CHECK(accuracy.rmse() == Approx(std::sqrt(35.0 / 3)));
  CHECK(accuracy.bias_mc_error() == Approx(4 / std::sqrt(3)));
  CHECK(accuracy.coverage() == 0.5);
}

}  // namespace ergmpi::testing
