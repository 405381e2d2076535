#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "engine/estimation/design_likelihood.hpp"
#include "engine/model/trackers.hpp"
#include "engine/sampling/chain.hpp"
#include "engine/sampling/toggle_moves.hpp"
#include "engine/terms/registry.hpp"
#include "tests/engine/estimation/fits.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sample_space.hpp"

namespace ergmpi::testing {
namespace {

constexpr Shape directed{6, true, 0};
constexpr Shape undirected{7, false, 0};
constexpr Shape two_mode{8, false, 3};

/// The layers a, b, ... of the same actors.
Network multiplex(Shape shape, std::size_t layers, double density) {
  std::vector<NamedNetwork> networks;
  for (std::size_t k = 0; k < layers; ++k) {
    networks.push_back({std::string(1, static_cast<char>('a' + k)), random_network(shape, 0, 1)});
    networks.back().network.ties = random_network(shape, density, 2 + k).ties;
  }
  return join_networks(networks, Parts::Kind::layers, "relation");
}

/// Statistics by their definitions, among the first `actors` actors.
struct Layers {
  using Tie = std::function<bool(Actor, Actor)>;

  Actor actors;
  Tie a;
  Tie b;
  Tie c;

  [[nodiscard]] double over_pairs(const std::function<double(Actor, Actor)>& value) const {
    double sum = 0;
    for (Actor i = 0; i < actors; ++i) {
      for (Actor j = 0; j < actors; ++j) sum += i == j ? 0 : value(i, j);
    }
    return sum;
  }
  [[nodiscard]] int thirds(Actor i, Actor j, const std::function<bool(Actor)>& counts) const {
    int count = 0;
    for (Actor k = 0; k < actors; ++k) count += k != i && k != j && counts(k) ? 1 : 0;
    return count;
  }
};

struct Defined {
  Shape shape;
  std::string formula;
  /// What each ordered pair adds.
  std::function<double(const Layers& y, Actor i, Actor j)> share;
};

double geometric(int count) { return std::exp(0.5) * (1 - std::pow(1 - std::exp(-0.5), count)); }

using Y = const Layers&;

int either_way(Y y, Actor i, Actor j) {
  return y.thirds(i, j, [&](Actor k) { return (y.a(i, k) && y.b(k, j)) || (y.b(i, k) && y.a(k, j)); });
}

std::vector<Defined> of_pairs_and_stars() {
  return {
      {directed, "edges", [](Y y, Actor i, Actor j) { return y.a(i, j) + y.b(i, j) + y.c(i, j); }},
      {directed, "L(~edges, c(3 ~ a, -1 ~ b & !c))",
       [](Y y, Actor i, Actor j) { return (3 * y.a(i, j)) - (y.b(i, j) && !y.c(i, j)); }},
      {directed, "L(~edges, ~a & t(`2`))", [](Y y, Actor i, Actor j) { return y.a(i, j) && y.b(j, i); }},
      {directed, "L(~mutual, ~xor(a, t(a)) | b)",
       [](Y y, Actor i, Actor j) { return (y.a(i, j) != y.a(j, i) || (y.b(i, j) && y.b(j, i))) / 2.0; }},
      {directed, "L(~ttriple, ~a + b + c >= 2)",
       [](Y y, Actor i, Actor j) {
         const auto most = [&](Actor from, Actor to) { return y.a(from, to) + y.b(from, to) + y.c(from, to) >= 2; };
         return most(i, j) * y.thirds(i, j, [&](Actor k) { return most(i, k) && most(k, j); });
       }},
      {directed, "mutualL(Ls=c(~a, ~a | b))",
       [](Y y, Actor i, Actor j) { return y.a(i, j) && (y.a(j, i) || y.b(j, i)); }},
      {directed, "mutualL('group', Ls=c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return i % 3 == j % 3 && y.a(i, j) && y.b(j, i); }},
      {directed, "mutualL(Ls=c(~t(c), ~b))", [](Y y, Actor i, Actor j) { return y.c(i, j) && y.b(i, j); }},
      {directed, "L(~nodematch('group'), ~a & !t(a))",
       [](Y y, Actor i, Actor j) { return i % 3 == j % 3 && y.a(i, j) && !y.a(j, i); }},
      {two_mode, "L(~edges, ~a & b)", [](Y y, Actor i, Actor j) { return i < j && y.a(i, j) && y.b(i, j); }},
      {directed, "CMBL",
       [](Y y, Actor i, Actor j) { return (y.a(i, j) + y.b(i, j) + y.c(i, j)) % 3 == 0 ? 0 : -std::log(3); }},
      {directed, "twostarL(c(~a, ~b), 'path')",
       [](Y y, Actor i, Actor j) { return y.a(j, i) * y.thirds(i, j, [&](Actor k) { return y.b(i, k); }); }},
      {directed, "twostarL(c(~a, ~a | b), 'in', FALSE)",
       [](Y y, Actor i, Actor j) {
         return y.a(j, i) * (1 + y.thirds(i, j, [&](Actor k) { return y.a(k, i) || y.b(k, i); }));
       }},
  };
}

std::vector<Defined> of_partners() {
  return {
      {directed, "gwespL(0.5, TRUE, L.base=~a, Ls.path=c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return y.a(i, j) * geometric(either_way(y, i, j)); }},
      {directed, "espL(1, 'ITP', ~c, c(~a, ~b), TRUE)",
       [](Y y, Actor i, Actor j) {
         return y.c(i, j) && y.thirds(i, j, [&](Actor k) { return y.a(j, k) && y.b(k, i); }) == 1;
       }},
      {directed, "dspL(0, 'OSP', c(~a, ~b), TRUE)",
       [](Y y, Actor i, Actor j) { return y.thirds(i, j, [&](Actor k) { return y.a(i, k) && y.b(j, k); }) == 0; }},
      {directed, "gwnspL(0.5, TRUE, type='ISP', L.base=~t(b), Ls.path=~b)",
       [](Y y, Actor i, Actor j) {
         return !y.b(j, i) * geometric(y.thirds(i, j, [&](Actor k) { return y.b(k, i) && y.b(k, j); }));
       }},
      {undirected, "nspL(1, L.base=~c, Ls.path=c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return (!y.c(i, j) && either_way(y, i, j) == 1) / 2.0; }},
      {undirected, "gwdspL(0.5, TRUE, Ls.path=c(~a & b, ~a))",
       [](Y y, Actor i, Actor j) {
         return geometric(y.thirds(i, j, [&](Actor k) { return y.a(i, k) && y.a(k, j) && (y.b(i, k) || y.b(k, j)); })) /
                2;
       }},
      {undirected, "twostarL(c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return y.a(i, j) * y.thirds(i, j, [&](Actor k) { return y.b(i, k); }); }},
      {two_mode, "b1dspL(1, c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return i < j && j < 3 && either_way(y, i, j) == 1; }},
      {two_mode, "b2dspL(0, c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return i > j && j >= 3 && either_way(y, i, j) == 0; }},
      {two_mode, "gwb1dspL(0.5, TRUE, Ls.path=c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return i < j && j < 3 ? geometric(either_way(y, i, j)) : 0; }},
      {two_mode, "gwb2dspL(0.5, TRUE, Ls.path=c(~a, ~b))",
       [](Y y, Actor i, Actor j) { return i > j && j >= 3 ? geometric(either_way(y, i, j)) : 0; }},
  };
}

std::vector<Defined> definitions() {
  std::vector<Defined> all = of_pairs_and_stars();
  std::ranges::copy(of_partners(), std::back_inserter(all));
  return all;
}

/// Toggles random dyads among the shape's actors, in a multiplex that may have more.
void check_walk(const Defined& defined, Actor isolates) {
  Shape shape = defined.shape;
  shape.actors += isolates;
  Network actors{shape, std::vector<std::string>(shape.actors), {}, {}, {{"group", {}, {}, {}, {}}}, {}};
  for (Actor actor = 0; actor < shape.actors; ++actor) actors.attributes[0].cells.push_back(std::to_string(actor % 3));
  const Model model(
      {join_networks({{"a", actors}, {"b", actors}, {"c", actors}}, Parts::Kind::layers), defined.formula, ""});
  Graph graph(model.shape());
  const auto layer = [&](std::uint32_t k) {
    return [&, k](Actor i, Actor j) { return graph.has(model.parts().whole(k, {i, j})); };
  };
  const Layers layers{defined.shape.actors, layer(0), layer(1), layer(2)};
  const auto recount = [&] { return layers.over_pairs([&](Actor i, Actor j) { return defined.share(layers, i, j); }); };

  const std::vector<Dyad> dyads = all_dyads(defined.shape);
  const std::vector<double> coefficient{2};
  const double start = model.statistics(graph.ties(), coefficient)[0];
  if (isolates == 0) CHECK(start == Approx(recount()));
  const double of_isolates = start - recount();
  Random random(Seed{1});
  std::unique_ptr<Trackers> trackers;
  double tracked = start;
  for (int step = 0; step < 150; ++step) {
    if (step % 50 == 0) trackers = std::make_unique<Trackers>(model, graph, coefficient, graph.ties());
    const Dyad dyad = model.parts().whole(random.below(3), dyads[random.below(dyads.size())]);
    const bool tied = graph.has(dyad);
    SparseRow row;
    model.append_dyad_weights(dyad, row);
    tracked += (tied ? -1 : 1) * (dot(row, coefficient) + trackers->score(dyad, tied)) / 2;
    trackers->before_toggle(dyad, tied);
    graph.toggle(dyad, tied);
    if (step % 10 == 9) REQUIRE(tracked - of_isolates == Approx(recount()).margin(1e-6));
  }
  CHECK(tracked != start);
  CHECK(model.statistics(graph.ties(), coefficient)[0] == Approx(tracked).margin(1e-6));
}

}  // namespace

TEST_CASE("every term of layers has a definition here") {
  const std::vector<Defined> all = definitions();
  for (const TermDeclaration& term : term_registry()) {
    const auto is_of_term = [&](const Defined& defined) { return parse_expression(defined.formula).name == term.name; };
    CAPTURE(term.name);
    CHECK((term.suits != Suits::layers || std::ranges::any_of(all, is_of_term)));
  }
}

TEST_CASE("changes follow the definitions, by rows of bits and by lists") {
  for (const Defined& defined : definitions()) {
    CAPTURE(defined.formula);
    check_walk(defined, 0);
    check_walk(defined, 520);
  }
}

TEST_CASE("a multiplex's dyads are counted by class as they would be one by one") {
  for (const Defined& defined : definitions()) {
    CAPTURE(defined.formula);
    Shape shape = defined.shape;
    shape.actors = 24;
    const Model model({multiplex(shape, 3, 0.04), defined.formula, ""});
    const std::vector<double> coefficient{0.3};
    const Graph graph(model.shape(), model.ties());
    Trackers trackers(model, graph, coefficient, graph.ties());
    double loglik = 0;
    for (const Dyad dyad : all_dyads(model.shape())) {
      if (!model.constraints().is_free(dyad)) continue;
      SparseRow row;
      model.append_dyad_weights(dyad, row);
      const double log_odds = dot(row, coefficient) + trackers.score(dyad, graph.has(dyad));
      loglik -= std::log1p(std::exp(graph.has(dyad) ? -log_odds : log_odds));
    }
    CHECK(pseudo_likelihood(model, model.ties(), DesignKind::dyads, coefficient).value == Approx(loglik));
  }
}

TEST_CASE("the moves across layers keep the target") {
  constexpr int draws = 10'000;
  for (const Shape shape : {Shape{3, false, 0}, Shape{2, true, 0}}) {
    const Model model({multiplex(shape, 3, 0.5), "edges + L(~edges, ~a & b) + twostarL(c(~b, ~c), 'path', FALSE)", ""});
    const Target target{{-1.5, 2, 0.4}, {}, false};
    const SampleSpace space(model, target);
    double noise = 0;
    for (const auto& [ties, probability] : space.probabilities()) noise += std::sqrt(probability / draws);
    ChainState state(model, target, model.ties());
    const auto births = std::make_shared<const CellBirths>(state);
    const auto base = birth_death_move(births);
    Random random(Seed{2});
    for (const auto& move : {two_layer_move(births), cross_layer_move(false), cross_layer_move(true)}) {
      const auto next = [&] {
        base->run(state, random, 15);
        move->run(state, random, 25);
        return state.graph().ties();
      };
      CHECK(space.distance_from(next, draws) < 0.65 * noise);
    }
  }
}

TEST_CASE("the MCMLE of a multiplex is the estimate that enumeration gives") {
  const auto model = model_of(join_networks({{"a", with_ties({5, false, 0}, {{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}})},
                                             {"b", with_ties({5, false, 0}, {{0, 1}, {0, 3}, {1, 2}, {1, 4}, {3, 4}})}},
                                            Parts::Kind::layers),
                              "L(~edges, ~a) + L(~edges, ~b) + L(~edges, ~a & b) + espL(1, L.base=~b, Ls.path=~a)");
  const Fit exact = fit_alone(model);
  const Fit sampled = fit_alone(model, with_method(Method::mcmle));
  REQUIRE(exact.method == Method::exact);
  REQUIRE(exact.outcome == Outcome::converged);
  for (std::size_t k = 0; k < model->size(); ++k) {
    CHECK(sampled.estimate[k] == Approx(exact.estimate[k]).margin(4 * sampled.mc_error[k]));
    CHECK(sampled.std_error[k] == Approx(exact.std_error[k]).epsilon(0.12));
  }
  CHECK(sampled.loglik == Approx(exact.loglik).margin(4 * sampled.loglik_mc_error));
}

TEST_CASE("statistics have ergm.multi's names, and faults are named") {
  const auto names = [](const std::string& formula) {
    return Model({multiplex(directed, 2, 0.3), formula, ""}).names();
  };
  CHECK(names("L(~edges) + L(~offset(mutual), ~`1` & !b) + L(~edges, c(2 ~ a, ~`2`)) + mutualL(Ls=c(~a, ~b)) + CMBL + "
              "twostarL(c(~a, ~b), 'out') + espL(1, L.base=~a, Ls.path=c(~a, ~b))") ==
        std::vector<std::string>{"L(.)~edges", "offset(L(`1`&!b)~mutual)", "L((2~a,2))~edges", "L(a,b)~mutual",
                                 "CMBL(~.)", "twostarL(a<>b,distinct)", "L(pth=(a,b),bse=a,inord=FALSE)~esp.OTP1"});
  for (const auto& [formula, words] : std::map<std::string, std::string>{{"L(~edges, ~ab)", "relation has a, b"},
                                                                         {"L(~edges, ~!a)", "no tie at all"},
                                                                         {"L(~edges, ~t(a & b))", "one observed layer"},
                                                                         {"L(~edges, ~1)", "in backticks"},
                                                                         {"L(~L(~edges))", "inside L()"},
                                                                         {"espL(1)", "Name the layers"},
                                                                         {"N(~edges)", "--by"}}) {
    CHECK_THROWS_WITH(names(formula), ContainsSubstring(words));
  }
  CHECK_THROWS_WITH(Model({random_network(directed, 0.3, 1), "CMBL", ""}), ContainsSubstring("--layer"));
}

}  // namespace ergmpi::testing
