#include "engine/gof/gof.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/gof/distributions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/networks.hpp"

namespace ergmpi::testing {
namespace {

Histogram distances_one_source_at_a_time(const Graph& graph) {
  Histogram histogram(1);
  for (Actor source = 0; source < graph.shape().actors; ++source) {
    std::vector<std::size_t> distance(graph.shape().actors);
    std::vector<Actor> queue{source};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Actor other : graph.neighbours(queue[next])) {
        if (other == source || distance[other] > 0) continue;
        distance[other] = distance[queue[next]] + 1;
        queue.push_back(other);
      }
    }
    histogram.resize(std::max(histogram.size(), distance[queue.back()] + 1));
    for (Actor other = graph.shape().directed ? 0 : source; other < distance.size(); ++other) {
      if (other != source) ++histogram[distance[other]];
    }
  }
  return histogram;
}

Gof gof_of(const Shared<Model>& model, const std::string& tables) {
  GofOptions options;
  options.simulation.coefficients = {-1.5};
  options.simulation.draws = 400;
  options.tables = tables;
  Team team;
  Observer observer;
  return goodness_of_fit(model, options, team, observer);
}

std::vector<std::string> table_names(const Gof& gof) {
  std::vector<std::string> names(gof.tables.size());
  std::ranges::transform(gof.tables, names.begin(), &GofTable::name);
  return names;
}

}  // namespace

TEST_CASE("histograms agree with plain counts") {
  const Network network = random_network({150, GENERATE(false, true), 0}, GENERATE(0.008, 0.06), 1);
  const Graph graph(network.shape, network.ties);
  CHECK(distance_histogram(graph, 150) == distances_one_source_at_a_time(graph));
  for (const bool ties_only : {true, false}) {
    Histogram partners = partner_histogram(graph, ties_only);
    partners.resize(12);
    CHECK(partners == model_of(network, ties_only ? "esp(0:11)" : "dsp(0:11)")->observed_statistics());
  }
}

TEST_CASE("simulated degrees of independent ties are binomial") {
  const Gof gof = gof_of(model_of(random_network({12, false, 0}, 0.9, 1), "edges"), "");
  REQUIRE(table_names(gof) == std::vector<std::string>{"degree", "espartners", "distance", "model"});
  CHECK(gof.tables[0].mean[0] == Approx(12 * std::pow(1 + std::exp(-1.5), -11)).margin(0.25));
  CHECK(gof.tables[2].bins.back() == "Inf");
  CHECK(std::accumulate(gof.tables[2].mean.begin(), gof.tables[2].mean.end(), 0.0) == Approx(66));
  CHECK(gof.tables[2].mean[0] == Approx(gof.tables[3].mean[0]));
  CHECK(gof.tables[3].p[0] == 0);
}

TEST_CASE("tables are chosen by list or by formula, and may be terms") {
  const auto model = model_of(random_network({10, true, 0}, 0.2, 1), "edges");
  using Names = std::vector<std::string>;
  CHECK(table_names(gof_of(model, "idegree,esp(0:1, type='OSP')")) == Names{"idegree", "esp(0:1, type='OSP')"});
  CHECK(table_names(gof_of(model, "~distance + triadcensus")) == Names{"distance", "triadcensus", "model"});
  CHECK(table_names(gof_of(model, "~odegree - model")) == Names{"odegree"});
  CHECK_THROWS_WITH(check_gof_tables(*model, "degree"), ContainsSubstring("idegree, odegree"));
  CHECK_THROWS_WITH(check_gof_tables(*model, "distanse"), ContainsSubstring("Did you mean 'distance'?"));
}

}  // namespace ergmpi::testing
