#include <algorithm>
#include <functional>

#include "engine/terms/registry.hpp"
#include "engine/valued/valued_state.hpp"
#include "tests/engine/valued/counts.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

constexpr Actor active = 6;
using Values = std::vector<std::vector<double>>;

/// Σ over the ordered pairs of distinct actors.
double over_pairs(const std::function<double(Actor, Actor)>& each) {
  double sum = 0;
  for (Actor i = 0; i < active; ++i) {
    for (Actor j = 0; j < active; ++j) sum += i != j ? each(i, j) : 0;
  }
  return sum;
}

double over_triples(const std::function<double(Actor, Actor, Actor)>& each) {
  double sum = 0;
  for (Actor k = 0; k < active; ++k)
    sum += over_pairs([&](Actor i, Actor j) { return i != k && j != k ? each(i, j, k) : 0; });
  return sum;
}

double of_values(const Values& y, const std::function<double(double)>& form) {
  return over_pairs([&](Actor i, Actor j) { return form(y[i][j]); });
}

double lesser(double a, double b) { return std::min(a, b); }
double greater(double a, double b) { return std::max(a, b); }
double root(double a, double b) { return std::sqrt(a * b); }
double plus(double a, double b) { return a + b; }
using Binary = double (*)(double, double);

double closure(const Values& y, bool cyclic, Binary path, Binary combine, Binary affect) {
  return over_pairs([&](Actor i, Actor j) {
    double paths = 0;
    for (Actor k = 0; k < active; ++k) paths = combine(paths, path(y[i][k], y[k][j]));
    return affect(cyclic ? y[j][i] : y[i][j], paths);
  });
}

double centred_stars(const Values& y) {
  const double mean = of_values(y, [](double v) { return std::sqrt(v); }) / (active * (active - 1));
  return over_triples(
             [&](Actor i, Actor j, Actor k) { return (std::sqrt(y[i][j]) - mean) * (std::sqrt(y[i][k]) - mean); }) /
         (active - 2);
}

struct Definition {
  std::string formula;
  bool directed;
  std::function<double(const Values&)> count;
};

const std::vector<Definition>& count_definitions() {
  using Y = const Values&;
  const auto pairs = [](Binary of) {
    return [of](Y y) { return over_pairs([&](Actor i, Actor j) { return of(y[i][j], y[j][i]); }) / 2; };
  };
  const auto dyads = [](double (*form)(double)) { return [form](Y y) { return of_values(y, form); }; };
  static const std::vector<Definition> all{
      {"sum(pow=0.5)", true, dyads([](double v) { return std::sqrt(v); })},
      {"CMP", true, dyads([](double v) { return std::log(std::tgamma(v + 1)); })},
      {"CMB(4)", true, dyads([](double v) { return std::log(std::tgamma(v + 1) * std::tgamma(5 - v) / 24); })},
      {"atmost(1)", true, dyads([](double v) { return v <= 1 ? 1.0 : 0; })},
      {"ininterval(0, 3, '(]')", true, dyads([](double v) { return v > 0 && v <= 3 ? 1.0 : 0; })},
      {"nodematch('group')", true,
       [](Y y) { return over_pairs([&](Actor i, Actor j) { return i % 3 == j % 3 ? y[i][j] : 0; }); }},
      {"B(~nodematch('group'), ~atleast(2))", true,
       [](Y y) { return over_pairs([&](Actor i, Actor j) { return i % 3 == j % 3 && y[i][j] >= 2; }); }},
      {"mutual", true, pairs(lesser)},
      {"mutual('geometric')", true, pairs(root)},
      {"mutual('product')", true, pairs([](double a, double b) { return a * b; })},
      {"mutual('nabsdiff')", true, pairs([](double a, double b) { return -std::abs(a - b); })},
      {"mutual('threshold', 1)", true, pairs([](double a, double b) { return a > 1 && b > 1 ? 1.0 : 0; })},
      {"nodeocovar(TRUE, 'sqrt')", true, centred_stars},
      {"nodesqrtcovar(TRUE)", false, [](Y y) { return centred_stars(y) / 2; }},
      {"nodeicovar", true,
       [](Y y) { return over_triples([&](Actor i, Actor j, Actor k) { return y[j][i] * y[k][i]; }) / 4; }},
      {"transitiveweights", true, [](Y y) { return closure(y, false, lesser, greater, lesser); }},
      {"transitiveweights('min', 'sum')", false, [](Y y) { return closure(y, false, lesser, plus, lesser) / 2; }},
      {"transitiveweights('geomean', 'sum', 'geomean')", true, [](Y y) { return closure(y, false, root, plus, root); }},
      {"cyclicalweights('geomean')", true, [](Y y) { return closure(y, true, root, greater, lesser); }},
      {"cyclicalweights(affect='geomean')", false, [](Y y) { return closure(y, true, lesser, greater, root) / 2; }},
      {"cyclicalties(1)", true,
       [](Y y) {
         return closure(y, true, lesser, greater, [](double a, double b) { return a > 1 && b > 1 ? 1.0 : 0; });
       }},
      {"B(~triangle, 'nonzero')", false, [](Y y) {
         return over_triples([&](Actor i, Actor j, Actor k) { return y[i][j] * y[j][k] * y[i][k] > 0; }) / 6;
       }}};
  return all;
}

const std::vector<Definition>& gergm_definitions() {
  using Y = const Values&;
  const auto triads = [](Y x) {
    return over_triples([&](Actor i, Actor j, Actor k) { return x[i][j] * x[j][k] * x[i][k]; });
  };
  const auto stars = [](Y x) { return over_triples([&](Actor i, Actor j, Actor k) { return x[i][j] * x[i][k]; }) / 2; };
  static const std::vector<Definition> all{
      {"edges", true, [](Y x) { return of_values(x, [](double v) { return v; }); }},
      {"mutual", true, [](Y x) { return over_pairs([&](Actor i, Actor j) { return x[i][j] * x[j][i]; }) / 2; }},
      {"out2stars", true, stars},
      {"twostars(0.5)", false, [=](Y x) { return std::sqrt(stars(x)); }},
      {"in2stars(0.5, each=TRUE)", true,
       [](Y x) { return over_triples([&](Actor i, Actor j, Actor k) { return root(x[j][i], x[k][i]); }) / 2; }},
      {"ttriads", true, triads},
      {"ttriads", false, [=](Y x) { return triads(x) / 6; }},
      {"ctriads", true,
       [](Y x) { return over_triples([&](Actor i, Actor j, Actor k) { return x[i][j] * x[j][k] * x[k][i]; }) / 3; }}};
  return all;
}

/// Changes random dyads among the first actors to multiples of `unit`, and compares the statistic after each change.
void follow(const Definition& definition, const std::string& reference, double unit, Actor actors = active) {
  INFO(definition.formula);
  Network empty{{actors, definition.directed}, std::vector<std::string>(actors), {}, {}, {}, {}};
  if (actors == active) empty = random_network(empty.shape, 0, 1);
  empty.response = {"value", reference, {}};
  const auto model = model_of(empty, definition.formula);
  ValuedNetwork network(*model, {}, model->initial_coefficients());
  Values values(active, std::vector<double>(active));
  Random random(Seed{7});
  for (int step = 0; step < 120; ++step) {
    const auto tail = static_cast<Actor>(random.below(active));
    const auto head = static_cast<Actor>((tail + 1 + random.below(active - 1)) % active);
    values[tail][head] = unit * static_cast<double>(random.below(7) % 5);
    if (!definition.directed) values[head][tail] = values[tail][head];
    network.change(empty.shape.dyad(tail, head), values[tail][head]);
    REQUIRE(network.statistics()[0] == Approx(definition.count(values)).margin(1e-7));
  }
  CHECK(model->statistics(network.graph().ties(), model->initial_coefficients())[0] ==
        Approx(definition.count(values)));
}

}  // namespace

TEST_CASE("Valued statistics follow their definitions through random changes") {
  for (const Definition& definition : count_definitions()) follow(definition, "Binomial(4)", 1);
  for (const Definition& definition : gergm_definitions()) follow(definition, "GERGM", 0.25);
}

TEST_CASE("A network too large for a matrix has the same statistics") {
  for (const Definition& definition : count_definitions()) {
    if (definition.formula.find("weights") == std::string::npos) continue;
    follow(definition, "Poisson", 1, ValuedGraph::max_actors_with_matrix + 1);
  }
}

TEST_CASE("The nonzero form of a dyad weight is the binary term, and the sum form counts by value") {
  const Shape shape{5, true};
  std::vector<double> values(20);
  for (std::size_t k = 0; k < values.size(); k += 3) values[k] = 3;
  const Network counts = valued_network(shape, "Poisson", values);
  Network binary = counts;
  binary.response = {};
  for (const std::string term : {"nodecov('size'", "nodeifactor('group'", "absdiff('size', 2", "nodemix('group'",
                                 "edgecov('near'", "sender(nodes=-2", "diff('size'"}) {
    std::vector<double> expected = model_of(binary, term + ")")->observed_statistics();
    CHECK(model_of(counts, term + ", form='nonzero')")->observed_statistics() == expected);
    const std::vector<double> sums = model_of(counts, term + ")")->observed_statistics();
    for (std::size_t k = 0; k < sums.size(); ++k) CHECK(sums[k] == Approx(3 * expected[k]));
  }
  CHECK(model_of(counts, "absdiff('size', 2) + offset(edges)")->names() ==
        std::vector<std::string>{"absdiff.sum2.size", "offset(nonzero)"});
}

TEST_CASE("A term of another kind of ties says what to write") {
  const Network counts = valued_network({4, false}, "Poisson", {1, 2});
  CHECK_THROWS_WITH(model_of(counts, "sum + triangle"), ContainsSubstring(R"(B(~triangle, "nonzero"))"));
  CHECK_THROWS_WITH(model_of(counts, "B(~triangle, 'sum')"), ContainsSubstring("dyad-dependent"));
  CHECK_THROWS_WITH(model_of(counts, "B(~triangle, ~atmost(2))"), ContainsSubstring("that 0 fails"));
  CHECK_THROWS_WITH(model_of(counts, "CMB(5)"), ContainsSubstring("the reference allows"));
  CHECK_THROWS_WITH(find_term("transitiveweights"), ContainsSubstring("--response"));
  CHECK_THROWS_WITH(Reference("Poison"), ContainsSubstring("'Poisson'"));
  CHECK_THROWS_WITH(Reference("~Binomial"), ContainsSubstring("trials"));
}

}  // namespace ergmpi::testing
