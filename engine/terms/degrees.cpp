// Terms that weigh each actor's degree.

#include <cmath>
#include <fmt/core.h>

#include "engine/support/error.hpp"
#include "engine/terms/degree_weights.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/derived_graph.hpp"

namespace ergmpi {
namespace {

using Names = std::vector<std::string>;
constexpr std::uint32_t no_upper_limit = ~std::uint32_t{0};

/// The statistics for each level of the attribute. statnet's terms differ in what comes before the level.
Term for_each_level(TermCall& call, std::string_view attribute, const Names& stems, std::string_view separator,
                    CountWeights weights, const Ends& ends) {
  const Factor by = call.factor(attribute, ends.mode);
  require_statistics(by.levels.size() * stems.size());
  Names names;
  for (const std::string& level : by.levels) {
    for (const std::string& stem : stems) names.push_back(fmt::format("{}.{}{}{}", stem, by.name, separator, level));
  }
  return degree_weight_term(names, std::move(weights), ends, call.shape, &by);
}

/// The statistics of the ties within the groups of the attribute.
Term for_matching_ties(TermCall& call, std::string_view attribute, Names names, std::string_view infix,
                       CountWeights weights, const Ends& ends) {
  const Factor groups = call.groups(attribute);
  for (std::string& name : names) name += fmt::format("{}.{}", infix, groups.name);
  return within_groups(degree_weight_term(names, std::move(weights), ends, call.shape), groups);
}

/// Applies `by` and `homophily`. The names are `plain` without them.
Term count_actors(TermCall& call, const Names& plain, const Names& stems, std::string_view separator,
                  CountWeights weights, const Ends& ends) {
  if (!call.has("by")) return degree_weight_term(plain, std::move(weights), ends, call.shape);
  if (call.has("homophily") && call.flag("homophily")) {
    return for_matching_ties(call, "by", stems, ".homophily", std::move(weights), ends);
  }
  return for_each_level(call, "by", stems, separator, std::move(weights), ends);
}

Term exact_degree(TermCall& call, const Ends& ends) {
  return count_actors(call, call.numbered(ends.prefix + "degree", "d"), call.numbered(ends.prefix + "deg", "d"), ".",
                      exact_weights(call.counts("d", 0)), ends);
}

Term degree_range(TermCall& call, const Ends& ends) {
  std::vector<std::uint32_t> from = call.counts("from", 0);
  std::vector<std::uint32_t> to = call.counts("to", 1);
  if (from.size() == 1) from.resize(to.size(), from[0]);
  if (to.size() == 1) to.resize(from.size(), to[0]);
  if (from.size() != to.size())
    throw InputError("'from' and 'to' must be equally long, or one of them a single number.");
  Names names;
  for (std::size_t k = 0; k < from.size(); ++k) {
    if (from[k] >= to[k]) throw InputError("'from' must be less than 'to', which is itself left out.");
    names.push_back(
        fmt::format("{}deg{}{}", ends.prefix, from[k], to[k] > call.shape.actors ? "+" : fmt::format("to{}", to[k])));
  }
  return count_actors(call, names, names, "", range_weights(from, to), ends);
}

Term least_degree(TermCall& call, const Ends& ends) {
  const std::vector<std::uint32_t> from = call.counts("d", 0);
  return degree_weight_term(call.numbered(ends.prefix + "mindeg", "d"),
                            range_weights(from, std::vector(from.size(), no_upper_limit)), ends, call.shape);
}

Term concurrent_actors(TermCall& call, const Ends& ends) {
  const Names names{ends.prefix + "concurrent"};
  return count_actors(call, names, names, "", range_weights({2}, {no_upper_limit}), ends);
}

Term concurrent_ties(TermCall& call, const Ends& ends) {
  const auto step = [](std::size_t /*k*/, std::uint32_t degree, double /*decay*/) { return degree > 0 ? 1 : 0; };
  return count_actors(call, {"concurrentties"}, {"concurrentties"}, "", {{0}, step}, ends);
}

std::string star_name(const Ends& ends) { return ends.prefix.empty() ? "kstar" : ends.prefix + "star"; }

Term stars(TermCall& call, const Ends& ends) {
  const Names names = call.numbered(star_name(ends), "k");
  CountWeights weights = star_weights(call.counts("k", 1));
  if (call.has("attr")) return for_matching_ties(call, "attr", names, "", std::move(weights), ends);
  return degree_weight_term(names, std::move(weights), ends, call.shape);
}

Term degree_power(TermCall& call, const Ends& ends) {
  const auto step = [](std::size_t /*k*/, std::uint32_t degree, double /*decay*/) {
    return std::pow(degree + 1, 1.5) - std::pow(degree, 1.5);
  };
  return degree_weight_term({ends.prefix + "degree1.5"}, {{0}, step}, ends, call.shape);
}

Term geometric_degree(TermCall& call, const Ends& ends) {
  CountWeights weights = geometric_weights(call);
  const std::string stem = "gw" + ends.prefix + "deg";
  if (weights.decay) {
    if (call.has("attr")) throw InputError("With an attribute the decay cannot be estimated; add fixed=TRUE.");
    return degree_weight_term({stem + "ree", stem + "ree.decay"}, std::move(weights), ends, call.shape);
  }
  const std::string decay = format_number(call.number("decay"));
  if (call.has("attr")) return for_each_level(call, "attr", {stem + decay}, ".", std::move(weights), ends);
  return degree_weight_term({stem + ".fixed." + decay}, std::move(weights), ends, call.shape);
}

/// Σ (-1/λ)^(k-2) kstar(k) over k ≥ 2.
Term alternating_stars(TermCall& call, const Ends& ends) {
  if (!call.flag("fixed"))
    throw InputError("Add fixed=TRUE; or, to estimate the decay, use gwdegree, which with edges is the same model.");
  const double lambda = call.number("lambda");
  if (lambda <= 0 || std::isinf(lambda)) throw InputError("'lambda' must be positive and finite.");
  const auto step = [lambda](std::size_t /*k*/, std::uint32_t degree, double /*decay*/) {
    return lambda * (1 - std::pow(1 - (1 / lambda), degree));
  };
  return degree_weight_term({"altkstar." + format_number(lambda)}, {{0}, step, lambda >= 0.5}, ends, call.shape);
}

Term isolated_actors(TermCall& call) {
  if (!call.shape.directed)
    return degree_weight_term({"isolates"}, exact_weights({0}), every_kind_of_ends()[0], call.shape);
  Term term = on_degrees(dependent_term({"isolates"}, [](Scene& scene, Dyad dyad, bool tied, auto add) {
    const auto alone = [&](Actor actor) {
      return scene.graph.degree(actor, Side::out) + scene.graph.degree(actor, Side::in) == (tied ? 1 : 0) ? 1 : 0;
    };
    add(0, -alone(dyad.tail) - alone(dyad.head));
  }));
  term.on_empty_graph = term.highest = {static_cast<double>(call.shape.actors)};
  return term;
}

void declare_degree_siblings(const Ends& ends, Declarations& terms) {
  using namespace takes;
  const auto declare = [&](const std::string& name, std::vector<Parameter> parameters, std::string_view help,
                           Term (*make)(TermCall&, const Ends&)) {
    terms.push_back({name,
                     {},
                     std::move(parameters),
                     ends.suits,
                     Dependence::general,
                     fmt::format(fmt::runtime(help), ends.degree),
                     [ends, make](TermCall& call) { return make(call, ends); }});
  };
  const std::string& prefix = ends.prefix;
  const Parameter by = optional_attribute("by");
  const bool of_one_mode = ends.mode != Mode::both;
  declare(prefix + "degree",
          of_one_mode ? std::vector{numbers("d"), by, levels()}
                      : std::vector{numbers("d"), by, flag("homophily"), levels()},
          "Actors whose {} is d.", exact_degree);
  declare(prefix + "degrange", {numbers("from"), numbers("to", "Inf"), by, flag("homophily"), levels()},
          "Actors whose {} is in the range [from, to).", degree_range);
  declare(star_name(ends), {numbers("k"), optional_attribute(), levels()}, "Stars: the ways to choose k from each {}.",
          stars);
  declare("gw" + prefix + "degree",
          {number("decay", "NULL"), flag("fixed"), optional_attribute(), number("cutoff", "30"), levels()},
          "Each {}, geometrically weighted.", geometric_degree);
  if (of_one_mode) {
    declare(prefix + "mindegree", {numbers("d")}, "Actors whose {} is at least d.", least_degree);
  } else {
    declare(prefix + "degree1.5", {}, "Each {} to the power 1.5, summed.", degree_power);
  }
  if (ends.suits == Suits::directed) return;
  declare(prefix + "concurrent", {by, levels()}, "Actors whose {} is at least 2.", concurrent_actors);
  if (of_one_mode) return;
  declare("concurrentties", {by, levels()}, "Each actor's ties beyond the first.", concurrent_ties);
  declare("altkstar", {number("lambda"), flag("fixed")}, "Alternating k-stars, with lambda fixed.", alternating_stars);
}

}  // namespace

Declarations degree_terms() {
  Declarations terms{{"isolates", {}, {}, Suits::any, Dependence::general, "Actors with no tie.", isolated_actors}};
  for (const Ends& ends : every_kind_of_ends()) declare_degree_siblings(ends, terms);
  return terms;
}

}  // namespace ergmpi
