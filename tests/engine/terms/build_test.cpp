#include "engine/terms/build.hpp"

#include "engine/support/error.hpp"
#include "tests/engine/terms/examples.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

constexpr Shape undirected{12};
constexpr Shape directed{12, true};
constexpr Shape two_mode{12, false, 6};

/// With a space between them.
std::string names_of(const std::string& formula, Shape shape = undirected) {
  std::string names;
  for (const Term& term : build_terms(formula, example_network(shape, 0.3, 1))) {
    for (const std::string& name : term.names) names += (names.empty() ? "" : " ") + name;
  }
  return names;
}

void check_refusal(const std::string& formula, const std::string& words, Shape shape = undirected) {
  INFO(formula);
  CHECK_THROWS_AS(names_of(formula, shape), InputError);
  CHECK_THROWS_WITH(names_of(formula, shape), ContainsSubstring(words));
}

}  // namespace

TEST_CASE("a column may be in another letter case, unless two are") {
  CHECK(names_of("nodecov('SIZE') + edgecov(Near)") == "nodecov.SIZE edgecov.Near");
  Network network = example_network(undirected, 0.3, 1);
  network.attributes.push_back({"Size", network.attributes.back().cells, "actors.csv", {}, {}});
  CHECK_NOTHROW(build_terms("nodecov('size')", network));
  CHECK_THROWS_WITH(build_terms("nodecov('SIZE')", network), ContainsSubstring("no attribute 'SIZE'"));
}

TEST_CASE("statistics have statnet's names") {
  CHECK(names_of("net ~ edges + # ties\n + gwesp(.5, fix=T) + gwdegree") ==
        "edges gwesp.fixed.0.5 gwdegree gwdegree.decay");
  CHECK(names_of("dgwesp(log(2), TRUE, type='ISP') + esp(1)", directed) ==
        "gwesp.ISP.fixed.0.693147180559945 esp.OTP1");
  CHECK(names_of("degree(1, by='team') + degrange(2)") == "deg1.team.x deg1.team.y deg2+");
  CHECK(names_of("nodecov(~log(size + 1)) + edgecov(log(near + 1))") == "nodecov.log(size+1) edgecov.log(near + 1)");
  CHECK(names_of("nodecov(~cbind(size, square=size^2))") == "nodecov.size nodecov.square");
  CHECK(names_of("nodefactor('Year' ~ grade) + nodefactor(~factor(team))") ==
        "nodefactor.Year.1 nodefactor.factor(team).2");
  CHECK(names_of("nodemix('team') + mm(team ~ .)") == "mix.team.x.y mix.team.y.y mm[team=y,.]");
  CHECK(names_of("b1starmix(2, 'team')", two_mode) ==
        "b1starmix.2.team.x.x b1starmix.2.team.y.x b1starmix.2.team.x.y b1starmix.2.team.y.y");
  CHECK(names_of("nodemix('team', base=0)") == "mix.team.x.y mix.team.y.y");
  CHECK(names_of("edges*nodematch('team')") == "edges nodematch.team edges:nodematch.team");
  CHECK(names_of("F(~edges, ~!nodematch('team')) + S(~edges, ~(grade == 1)) + Sum(~kstar(1:2), 'x')") ==
        "F(!nodematch(\"team\"))~edges S((grade==1))~edges Sum~x1 Sum~x2");
  CHECK(names_of("offset(kstar(1:2), 2) + Label(~edges + triangle, c(NA, 't'), 'replace')") ==
        "kstar1 offset(kstar2) edges t");
  CHECK(names_of("For(a=c('team', 'group'), ~kstar(k, a), k=1:2)") ==
        "kstar1.team kstar2.team kstar1.group kstar2.group");
}

TEST_CASE("levels are chosen in all of statnet's ways") {
  const auto chosen = [](const std::string& arguments) {
    std::string levels;
    const Term term = build_terms("nodefactor(" + arguments + ")", example_network({11}, 0.3, 1))[0];
    for (const std::string& name : term.names) levels += name.back();
    return levels;
  };
  CHECK(chosen("'group'") == "bc");
  CHECK(chosen("'group', levels=TRUE") == "abc");
  CHECK(chosen("'group', levels=c(3, 1)") == "ca");
  CHECK(chosen("'group', levels=c(T, F)") == "ac");
  CHECK(chosen("'group', levels=c('c', 'b')") == "cb");
  CHECK(chosen("'group', levels=~. != 'b'") == "ac");
  CHECK(chosen("'group', base=2") == "ac");
  CHECK(chosen("'group', base=0") == "abc");
  CHECK(chosen("'group', levels=-LARGEST") == "ac");  // of equal levels the later is larger
  CHECK(chosen("'group', levels=SMALLEST(2)") == "ac");
  CHECK(chosen("'grade', levels=1") == "0");
  CHECK(chosen("'grade', levels=I(1)") == "1");
  CHECK(chosen("(~group) |> COLLAPSE_SMALLEST(2, 'z'), levels=TRUE") == "bz");
}

TEST_CASE("a fault is named, with its term and a remedy") {
  check_refusal("edges + triangel", "Did you mean 'triangle'?");
  check_refusal("Proj1(~nonzero)", "statnet has the term 'Proj1', but ergmpi does not. b1dsp");
  check_refusal("edges + kstar(2)",
                "In kstar(2): The term is for undirected networks, and this one is directed. Try istar or ostar.",
                directed);
  check_refusal("nodematch('gruop')", "Did you mean 'group'?");
  check_refusal("nodecov('group')", "'group' must hold numbers, but has 'a' for 1 (actors.csv)");
  check_refusal("nodecov(~log(grade))", "'log(grade)' is -Inf for 1");
  check_refusal("nodefactor('group', levels='d')", "There is no level 'd'");
  check_refusal("nodefactor('grade', levels=7)", "write I(7)");
  check_refusal("edgecov(far)", "--covariate far=FILE");
  check_refusal("edgecov(log(near))", "is -Inf for the dyads whose covariate is 0");
  check_refusal("edgecov(rank(near))", "compute the matrix beforehand");
  check_refusal("dyadcov(near)", "must be symmetric", directed);
  check_refusal("Symmetrize(~edgecov(near))", "must be symmetric", directed);
  check_refusal("gwesp(fixed=TRUE)", "needs a decay");
  check_refusal("gwesp(-1, TRUE)", "not negative");
  check_refusal("edges - triangle", "cannot be subtracted");
  check_refusal("edges:triangle", "Only dyad-independent terms can interact");
  check_refusal("F(~edges, ~triangle)", "The filter must be one dyad-independent term");
  check_refusal("Sum(~gwesp(0.5), 'x')", "add fixed=TRUE");
  check_refusal("For(~edges, k=NULL)", "no statistics");
}

TEST_CASE("a fractional count is read as statnet reads it, with a warning") {
  const Term term = build_terms("desp(.8)", example_network(directed, 0.3, 1))[0];
  REQUIRE(term.warnings.size() == 1);
  CHECK_THAT(term.warnings[0], ContainsSubstring("use gwesp"));
}

TEST_CASE("a formula beyond the limits is refused before it is built") {
  CHECK(build_terms("degree(1:20000)", example_network(undirected, 0.3, 1))[0].names.size() == 20000);
  for (const std::string formula :
       {"degree(1:20001)", "degree(1:1e9)", "degree(1:9e6)", "degree(1:15000) + kstar(1:15000)",
        "nodefactor(~paste(1:9e6))", "For(~edges, a=1:200, b=1:200)", "Sum(matrix(1, 30000) ~ edges, 'x')"}) {
    check_refusal(formula, "20000");
  }
  std::string nested = "edges";
  for (int depth = 0; depth < 65; ++depth) nested.insert(0, "I(").append(")");
  check_refusal(nested, "nested more than 64 deep");
}

}  // namespace ergmpi::testing
