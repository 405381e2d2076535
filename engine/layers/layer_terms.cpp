// L(), and the terms that join two layers at a pair or at an actor, as in Krivitsky, Koehly and Marcum (2020).

#include <array>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/levels.hpp"
#include "engine/layers/layer_sum.hpp"
#include "engine/layers/layer_tracker.hpp"
#include "engine/layers/pair_table.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

/// `rule(layer, graphs, dyad, add)` calls `add(statistic, value)` for each part of a change statistic.
template <class Rule>
auto tracked_by(Rule rule) {
  return [rule = std::move(rule)](std::size_t layer, std::span<const Graph> graphs, const Tracking& tracking) {
    const auto bound = [=](Scene& /*scene*/, Dyad dyad, bool /*tied*/, auto add) { rule(layer, graphs, dyad, add); };
    using Bound = std::remove_const_t<decltype(bound)>;
    return std::make_unique<RuleTracker<Bound>>(std::make_shared<const Bound>(bound), tracking);
  };
}

std::vector<Term> on_layers(TermCall& call) {
  const Expression& formulas = call.expression("Ls");
  std::vector<Term> terms =
      summed_over_layers(call.expression("formula"), call.network, read_layers(formulas, call.network));
  const std::string label =
      fmt::format(fmt::runtime(is_list(formulas) ? "L(({}))~" : "L({})~"), layer_labels(formulas));
  for (Term& term : terms) {
    for (std::string& name : term.names) name.insert(name.starts_with("offset(") ? name.find('(') + 1 : 0, label);
  }
  return terms;
}

/// The two layers of `Ls`, or its one twice.
std::vector<LogicalLayer> pair_of_layers(const TermCall& call) {
  const std::vector<LogicalLayer> layers = read_unweighted_layers(call.expression("Ls"), call.network, "Ls", 2);
  return {layers.front(), layers.back()};
}

std::pair<std::string, std::string> pair_of_labels(const TermCall& call) {
  const std::span<const Expression> formulas = listed(call.expression("Ls"));
  return {layer_label(formulas.front()), layer_label(formulas.back())};
}

/// Which exchanges mutualL counts, and in which of its statistics.
struct ExchangeLevels {
  bool by_ends;
  bool by_level;
  Factor factor;  ///< of one level, if there is no attribute
  std::vector<std::string> names{"mutual"};

  explicit ExchangeLevels(const TermCall& call)
      : by_ends(call.has("by") && !call.has("same")), by_level(by_ends || (call.has("same") && call.flag("diff"))) {
    const Network actors = split_network(call.network).front();
    factor.codes.resize(actors.shape.actors);
    const char* const argument = by_ends ? "by" : "same";
    if (!call.has(argument)) return;
    factor = keep_levels(read_factor(call.expression(argument), actors), call.expression("keep"));
    names = by_level ? prefixed(fmt::format("mutual.{}.{}.", argument, factor.name), factor.levels)
                     : std::vector{"mutual." + factor.name};
  }

  void count(Dyad dyad, auto add) const {
    const std::uint32_t tail = factor.codes[dyad.tail];
    const std::uint32_t head = factor.codes[dyad.head];
    if (tail != Factor::none && (by_ends || tail == head)) add(by_level ? tail : 0, 1);
    if (head != Factor::none && by_ends) add(head, 1);
  }
};

Term exchanged_ties(TermCall& call) {
  if (!call.shape.directed) throw InputError("The term is for directed networks. Try L(~edges, ~a & b).");
  const ExchangeLevels levels(call);
  const auto [first, second] = pair_of_labels(call);
  Term term =
      counting_term(prefixed(fmt::format("L({})~", first == second ? first : first + "," + second), levels.names));
  term.reach = 1;
  term.actor_keys = {key_of(levels.factor)};
  const auto rule = [levels](std::size_t layer, std::span<const Graph> graphs, Dyad dyad, auto add) {
    if (graphs[1 - layer].has(dyad.reversed())) levels.count(dyad, add);
  };
  const std::vector<LogicalLayer> layers = pair_of_layers(call);
  term = across_layers(std::move(term), {layers, tracked_by(rule)}, call.network);
  return levels.factor.name.empty() ? with_pair_table(std::move(term), layers, call.network) : term;
}

Term layers_per_dyad(TermCall& call) {
  const Expression& formulas = call.expression("Ls");
  const std::vector<LogicalLayer> layers = read_unweighted_layers(formulas, call.network, "Ls", ~std::size_t{0});
  if (layers.size() < 2) throw InputError("'Ls' needs at least two layers.");
  std::string label;
  for (const Expression& formula : listed(formulas)) label += (label.empty() ? "~" : ",~") + layer_label(formula);
  Term term = counting_term({fmt::format(fmt::runtime(is_list(formulas) ? "CMBL(list({}))" : "CMBL({})"), label)});
  term.reach = 1;
  term.lowest.clear();
  term.highest = {0};
  std::vector<double> steps(layers.size());  // of log(E! (R - E)! / R!), from each E
  for (std::size_t k = 0; k < steps.size(); ++k) {
    steps[k] = std::log(static_cast<double>(k + 1) / static_cast<double>(steps.size() - k));
  }
  const auto rule = [steps](std::size_t layer, std::span<const Graph> graphs, Dyad dyad, auto add) {
    std::size_t others = 0;
    for (std::size_t k = 0; k < graphs.size(); ++k) others += k != layer && graphs[k].has(dyad) ? 1 : 0;
    add(0, steps[others]);
  };
  return with_pair_table(across_layers(std::move(term), {layers, tracked_by(rule), true}, call.network), layers,
                         call.network);
}

Term two_stars_across(TermCall& call) {
  const bool directed = call.shape.directed;
  if (directed && !call.has("type")) throw InputError(R"(A directed network needs a type: "out", "in" or "path".)");
  const std::string type = directed ? call.choice("type", {"out", "in", "path"}) : "";
  // The side of the centre on which each layer's tie is.
  const std::array sides{type == "out" ? Side::out : Side::in, type == "in" ? Side::in : Side::out};
  const bool distinct = call.flag("distinct");
  const auto [first, second] = pair_of_labels(call);
  const std::string arrows = {sides[0] == Side::out ? '<' : '>', sides[1] == Side::out ? '>' : '<'};
  const std::string name =
      fmt::format("twostarL({}{}{}{})", first, directed ? arrows : "--", second, distinct ? ",distinct" : "");
  const auto rule = [=](std::size_t layer, std::span<const Graph> graphs, Dyad dyad, auto add) {
    const Graph& other = graphs[1 - layer];
    const Side far = sides[1 - layer];
    const auto stars_at = [&](Dyad arm) {
      const bool doubled = distinct && other.has(far == Side::out ? arm : arm.reversed());
      add(0, other.degree(arm.tail, far) - (doubled ? 1 : 0));
    };
    if (!directed || sides[layer] == Side::out) stars_at(dyad);
    if (!directed || sides[layer] == Side::in) stars_at(dyad.reversed());
  };
  return across_layers(on_degrees(counting_term({name}), 1), {pair_of_layers(call), tracked_by(rule), !distinct},
                       call.network);
}

}  // namespace

Declarations layer_terms() {
  using namespace takes;
  constexpr Dependence general = Dependence::general;
  const Parameter all_layers{"Ls", Type::formula, "~."};
  return {
      {"L",
       {},
       {formula("formula"), all_layers},
       Suits::layers,
       general,
       "The terms on a layer, such as ~advice or ~advice & !friendship; or their weighted sum over a list.",
       nullptr,
       on_layers},
      {"mutualL",
       {},
       {optional_attribute("same"), optional_attribute("by"), flag("diff"), levels("keep"), formula("Ls")},
       Suits::layers,
       general,
       "Ties of one layer that a tie of the other returns: exchange.",
       exchanged_ties},
      {"CMBL",
       {},
       {all_layers},
       Suits::layers,
       general,
       "Σ log(E! (R − E)! / R!) over dyads, where E of the R layers have the tie.",
       layers_per_dyad},
      {"twostarL",
       {},
       {formula("Ls"), text("type", "NULL"), flag("distinct", "TRUE")},
       Suits::layers,
       general,
       "Out-stars, in-stars or two-paths with a tie in each of two layers.",
       two_stars_across},
  };
}

}  // namespace ergmpi
