#include "engine/model/constraints.hpp"

#include <array>
#include <cmath>
#include <fmt/format.h>
#include <iterator>

#include "engine/formula/arguments.hpp"
#include "engine/formula/covariates.hpp"
#include "engine/formula/levels.hpp"
#include "engine/model/degree_limits.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

using Type = Parameter::Type;

/// One constraint of the formula, as it is read.
struct Reading {
  const Arguments& arguments;
  const Network& network;
  Constraints& constraints;

  [[nodiscard]] std::string pair_text(Dyad dyad) const {
    return fmt::format("{} and {}", network.labels[dyad.tail], network.labels[dyad.head]);
  }
  static void require(bool suits, std::string_view kind) {
    if (!suits) throw InputError(fmt::format("It needs a {} network.", kind));
  }
};

/// A list of dyads is given as a covariate: those where it is not 0.
std::vector<Dyad> listed_dyads(const Reading& reading, std::string_view argument) {
  if (!reading.arguments.has(argument)) return {};
  const DyadValues values = read_covariate(reading.arguments.expression(argument), reading.network);
  if (values.rest() != 0) {
    throw InputError(fmt::format("{} must be 0 for the dyads that its covariate does not list.", argument));
  }
  std::vector<Dyad> dyads;
  std::ranges::copy_if(values.dyads(), std::back_inserter(dyads), [&](Dyad dyad) { return values(dyad) != 0; });
  return dyads;
}

void free_only(Constraints& constraints, std::vector<Dyad> dyads) {
  if (const auto& only = constraints.only) {
    std::erase_if(dyads, [&](Dyad dyad) { return !std::ranges::binary_search(*only, dyad); });
  }
  constraints.only = std::move(dyads);
}

void read_fixedas(const Reading& reading) {
  std::vector<Dyad>& fixed = reading.constraints.fixed;
  for (const std::string_view argument : {"fixed.dyads", "present", "absent"}) {
    for (const Dyad dyad : listed_dyads(reading, argument)) {
      const bool tied = std::ranges::binary_search(reading.network.ties, dyad);
      if (argument == (tied ? "absent" : "present")) {
        throw InputError(fmt::format("It lists the tie between {} as {}, but the network has {}.",
                                     reading.pair_text(dyad), argument, tied ? "it" : "no such tie"));
      }
      fixed.push_back(dyad);
    }
  }
  std::ranges::sort(fixed);
}

void read_blockdiag(const Reading& reading) {
  const Factor factor = read_factor(reading.arguments.expression("attr"), reading.network);
  for (const Dyad tie : reading.network.ties) {
    if (factor.codes[tie.tail] == factor.codes[tie.head]) continue;
    throw InputError(fmt::format("{} are tied but differ in {}. To hold such ties fixed, use blocks() instead.",
                                 reading.pair_text(tie), factor.name));
  }
  reading.constraints.block_rules.push_back({factor.codes, static_cast<std::uint32_t>(factor.levels.size()), {}});
}

void read_blocks(const Reading& reading) {
  const Arguments& arguments = reading.arguments;
  const Shape& shape = reading.network.shape;
  const auto factor = [&](Mode mode, std::string_view levels) {
    return keep_levels(
        read_factor(arguments.expression("attr"), reading.network, shape.bipartite() ? mode : Mode::both),
        arguments.expression(shape.bipartite() ? levels : "levels"));
  };
  const Mixing mixing(factor(Mode::first, "b1levels"), factor(Mode::second, "b2levels"),
                      !shape.directed && !shape.bipartite(), arguments.expression("levels2"));

  // The last block holds the actors whose level was left out.
  const std::size_t last = std::max(mixing.rows().levels.size(), mixing.columns().levels.size());
  BlockRule rule{{}, static_cast<std::uint32_t>(last + 1), std::vector<bool>((last + 1) * (last + 1), true)};
  std::array<std::vector<Actor>, 2> examples;  // of each block, as a tail and as a head
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    const bool is_row = !shape.bipartite() || actor < shape.first_mode;
    const std::uint32_t code = (is_row ? mixing.rows() : mixing.columns()).codes[actor];
    rule.block.push_back(std::min(code, rule.blocks - 1));
  }
  for (const Mode mode : {Mode::first, Mode::second}) {
    std::vector<bool> seen(rule.blocks);
    const ActorRange range = actors_of(shape, mode);
    for (Actor actor = range.begin; actor < range.end; ++actor) {
      if (!seen[rule.block[actor]]) examples[mode == Mode::first ? 0 : 1].push_back(actor);
      seen[rule.block[actor]] = true;
    }
  }
  for (const Actor tail : examples[0]) {
    for (const Actor head : examples[1]) {
      rule.free[(rule.block[tail] * (last + 1)) + rule.block[head]] = mixing.group_of({tail, head}) == Factor::none;
    }
  }
  reading.constraints.block_rules.push_back(std::move(rule));
}

void read_bd(const Reading& reading) {
  if (reading.arguments.has("attribs")) throw InputError("Bounds by the partner's attribute are not available.");
  for (const auto& [name, side, upper] :
       {std::tuple("maxout", Side::out, true), std::tuple("maxin", Side::in, true),
        std::tuple("minout", Side::out, false), std::tuple("minin", Side::in, false)}) {
    if (!reading.arguments.has(name)) continue;
    limit_degrees(reading.constraints, reading.network, {name, side, upper}, reading.arguments.expression(name));
  }
}

void fix_side(const Reading& reading, Side side, Mode mode) {
  fix_degrees(reading.constraints, reading.network, side, actors_of(reading.network.shape, mode));
}

struct Declaration {
  std::string name;
  std::vector<Parameter> parameters;
  void (*read)(const Reading&);
};

std::vector<Declaration> declarations() {
  const auto optional = [](const char* name, Type type) { return Parameter{name, type, "NULL"}; };
  const auto all_degrees = [](const Reading& r) {
    fix_side(r, Side::out, Mode::both);
    fix_side(r, Side::in, Mode::both);
  };
  return {
      {"edges", {}, [](const Reading& r) { r.constraints.fixed_tie_count = true; }},
      {"degrees", {}, all_degrees},
      {"nodedegrees", {}, all_degrees},
      {"odegrees",
       {},
       [](const Reading& r) {
         Reading::require(r.network.shape.directed, "directed");
         fix_side(r, Side::out, Mode::both);
       }},
      {"idegrees",
       {},
       [](const Reading& r) {
         Reading::require(r.network.shape.directed, "directed");
         fix_side(r, Side::in, Mode::both);
       }},
      {"b1degrees",
       {},
       [](const Reading& r) {
         Reading::require(r.network.shape.bipartite(), "two-mode");
         fix_side(r, Side::out, Mode::first);
       }},
      {"b2degrees",
       {},
       [](const Reading& r) {
         Reading::require(r.network.shape.bipartite(), "two-mode");
         fix_side(r, Side::out, Mode::second);
       }},
      {"bd",
       {optional("attribs", Type::attribute), optional("maxout", Type::attribute), optional("maxin", Type::attribute),
        optional("minout", Type::attribute), optional("minin", Type::attribute)},
       read_bd},
      {"blocks",
       {{"attr", Type::attribute, ""},
        optional("levels", Type::levels),
        {"levels2", Type::levels, "FALSE"},
        optional("b1levels", Type::levels),
        optional("b2levels", Type::levels)},
       read_blocks},
      {"blockdiag", {{"attr", Type::attribute, ""}}, read_blockdiag},
      {"fixedas",
       {optional("fixed.dyads", Type::covariate), optional("present", Type::covariate),
        optional("absent", Type::covariate)},
       read_fixedas},
      {"fixallbut",
       {{"free.dyads", Type::covariate, ""}},
       [](const Reading& r) { free_only(r.constraints, listed_dyads(r, "free.dyads")); }},
      {"observed", {}, [](const Reading& r) { free_only(r.constraints, r.network.missing); }},
  };
}

void read_constraint(const Expression& call, const Network& network, Constraints& constraints) {
  // The dot is no constraint, and statnet's hints only tune its own sampler.
  if (std::ranges::count(std::array{".", "sparse", "strat", "triadic", ".triadic"}, call.name) > 0) return;
  std::vector<std::string> names;
  for (const Declaration& declaration : declarations()) {
    if (declaration.name == call.name) {
      declaration.read({Arguments(call, declaration.parameters), network, constraints});
      return;
    }
    names.push_back(declaration.name);
  }
  throw InputError(
      fmt::format("The constraints are {}.{}", list_names(names, names.size()), suggest(call.name, names)));
}

}  // namespace

Constraints build_constraints(std::string_view formula, const Network& network) {
  Constraints constraints;
  if (const Parts& parts = network.parts; parts.kind != Parts::Kind::none) {
    constraints.block_rules.push_back({parts.of_actor, static_cast<std::uint32_t>(parts.names.size()), {}});
  }
  if (formula.find_first_not_of(" \t\n") == std::string_view::npos) return constraints;
  for (const auto& [call, subtracted] : summands(parse_expression(formula))) {
    try {
      if (subtracted) throw InputError("Constraints combine with + only.");
      read_constraint(call, network, constraints);
    } catch (const InputError& error) {
      throw InputError(fmt::format("In the constraint {}: {}", call.source, error.what()));
    }
  }
  constraints.fixed_tie_count = constraints.fixed_tie_count || constraints.fixes_degrees(network.shape, Side::out) ||
                                constraints.fixes_degrees(network.shape, Side::in);
  if (constraints.fixed_tie_count && !network.missing.empty()) {
    throw InputError("The ties or degrees cannot be held at their observed values, since some dyads are unobserved.");
  }
  return constraints;
}

bool Constraints::fixes_degrees(const Shape& shape, Side side) const {
  const DegreeBounds& bounds = bounds_on(shape, side);
  const ActorRange range = actors_of(shape, side == Side::out ? Mode::first : Mode::second);
  return !bounds.empty() && std::equal(bounds.least.begin() + range.begin, bounds.least.begin() + range.end,
                                       bounds.most.begin() + range.begin);
}

}  // namespace ergmpi
