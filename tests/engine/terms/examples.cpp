#include "tests/engine/terms/examples.hpp"

#include "engine/terms/build.hpp"
#include "engine/terms/registry.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi::testing {
namespace {

/// Each is one term. A * stands for each of its siblings' prefixes in turn.
struct Siblings {
  std::vector<std::string> prefixes;
  std::vector<std::string> formulas;
};

std::vector<Siblings> formulas_without_counts() {
  return {
      {{""},
       {"density",
        "meandeg",
        "absdiffcat(~grade + (team == 'y'))",
        "smalldiff('size', 0.5)",
        "diff('grade')",
        "diff('size', 2, 'h-t', 'posonly')",
        "nodematch('group', diff=TRUE, levels=-2)",
        "nodemix('group')",
        "mm(group ~ team)",
        "mm(group ~ .)",
        "attrcov('team', matrix(c(1, 2, 2, 5), 2))",
        "sociality('team')",
        "sender",
        "receiver",
        "edgecov(log(near + 2))",
        "dyadcov(kin)",
        "hamming(kin)",
        "mutual('team', diff=TRUE)",
        "mutual(by='group')",
        "asymmetric('team')",
        "isolates",
        "isolatededges",
        "concurrentties",
        "concurrent('team')",
        "altkstar(2, fixed=TRUE)",
        "altkstar(0.4, fixed=TRUE)",
        "twopath",
        "m2star",
        "transitive",
        "intransitive",
        "threetrail",
        "cycle(3:4, semi=TRUE)",
        "triangle('team', diff=TRUE)",
        "ttriple('team')",
        "ctriple('team')",
        "localtriangle(kin)",
        "tripercent('team', diff=TRUE)",
        "transitiveties('team')",
        "triadcensus",
        "triadcensus(TRUE)",
        "simmelianties",
        "degcor",
        "coincidence",
        "gwesp(0.3)",
        "gwdsp(0.8, type='OSP')",
        "gwnsp(0.5)",
        "F(~nodecov('grade'), ~absdiff('size') < 1)",
        "F(~gwdsp(0.5), ~edgecov(kin))",
        "NodematchFilter(~isolates, 'team')",
        "Symmetrize(~edgecov(kin))",
        "Symmetrize(~degree(1), 'upper')",
        "Symmetrize(~gwdsp(0.5, TRUE), 'strong')",
        "S(~nodematch('group'), ~team == 'x')",
        "S(~isolates, ~team == 'x')",
        "Symmetrize(~S(~b1star(2), (grade == 0) ~ (grade == 1)))",
        "Sum(matrix(1:4, 2) ~ edges + nodematch('team'), 'x')",
        "Sum('mean' ~ isolates + twopath, 'x')",
        "Exp(~density)",
        "Log(~gwdsp(0.5, TRUE), -1)",
        "offset(twopath)",
        "Label(~isolates, 'x')",
        "I('twopath')",
        "For(~cycle(k), k=4)",
        "nodefactor('group'):nodecov('grade')"}},
      {{"node", "nodei", "nodeo", "b1", "b2"},
       {"*cov(c('size', 'grade'))", "*factor('group')", "*covrange('size')", "*factordistinct('group', levels=-1)"}},
      {{"", "i", "o", "b1", "b2"},
       {"*degree(0:1, by='team')", "*degrange(1, 3, 'team', homophily=TRUE)", "gw*degree(0.4)",
        "gw*degree(0.4, TRUE, 'team')"}},
      {{"b1", "b2"},
       {"*sociality", "gw*dsp(0.4)", "*nodematch('team', diff=TRUE)", "*nodematch('team', alpha=0.5, by='grade')",
        "*nodematch('team', beta=0.5)", "*starmix(2, 'team')", "*twostar('team', 'grade')"}},
  };
}

}  // namespace

std::vector<Definition> examples() {
  std::vector<Definition> all = definitions();
  for (const auto& [prefixes, formulas] : formulas_without_counts()) {
    for (const std::string& prefix : prefixes) {
      for (std::string formula : formulas) {
        if (prefixes.size() > 1) formula.replace(formula.find('*'), 1, prefix);
        all.push_back({formula, {}});
      }
    }
  }
  return all;
}

void for_each_example(Actor actors, double mean_degree,
                      const std::function<void(const Term&, const Network&, const Definition&)>& check) {
  std::uint64_t seed = 0;
  for (const Definition& example : examples()) {
    const Expression written = parse_expression(example.formula);
    for (const Shape shape : {Shape{actors}, Shape{actors, true}, Shape{actors + 2, false, (actors / 2) + 1}}) {
      if (written.name != ":" && !suits(find_term(written.name).suits, shape)) continue;
      const bool of_directed_type = example.formula.find("type=") != std::string::npos;
      if (!shape.directed && of_directed_type && example.formula.find("OTP") == std::string::npos) continue;
      const double partners = (shape.directed ? 2.0 : 1.0) * actors / (shape.bipartite() ? 2 : 1);
      const Network network = example_network(shape, mean_degree / partners, ++seed);
      INFO(example.formula << (shape.directed ? ", directed" : "") << (shape.bipartite() ? ", two-mode" : ""));
      const std::vector<Term> terms = build_terms(example.formula, network);
      REQUIRE(terms.size() == 1);
      check(terms[0], network, example);
    }
  }
}

}  // namespace ergmpi::testing
