// Shared partners whose ties lie in several layers.

#include <algorithm>
#include <fmt/core.h>

#include "engine/layers/cross_partners.hpp"
#include "engine/layers/layer_tracker.hpp"
#include "engine/network/parts.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

/// One of espL, dspL, nspL, b1dspL and b2dspL.
struct CrossKind {
  std::string name;
  Pairs pairs;
  Mode mode;
  std::string help;
};

/// The sides on which a pair's actors have their partner, and what the type adds to the names of statistics.
std::pair<std::array<Side, 2>, std::string> cross_path_of(const TermCall& call, const CrossKind& kind) {
  const bool two_modes = call.shape.bipartite();
  if (kind.mode != Mode::both && !two_modes) throw InputError("The term is for two-mode networks.");
  if (kind.pairs != Pairs::all && two_modes)
    throw InputError("The term is for one-mode networks. Try b1dspL or b2dspL.");
  if (!call.shape.directed) return {{Side::out, Side::out}, ""};
  const std::string type = call.choice("type", {"OTP", "ITP", "OSP", "ISP"});
  return {{type[0] == 'O' ? Side::out : Side::in, type == "ITP" || type == "OSP" ? Side::out : Side::in}, "." + type};
}

/// Either argument stands for the other if it is left out.
const Expression& path_or_base(const TermCall& call, std::string_view wanted) {
  if (!call.has("Ls.path") && !call.has("L.base")) throw InputError("Name the layers, as in Ls.path=c(~a, ~b).");
  const std::string_view given = call.has("L.base") ? "L.base" : "Ls.path";
  return call.expression(call.has(wanted) ? wanted : given);
}

std::string cross_label(const TermCall& call, const CrossKind& kind) {
  const char* const in_order = kind.mode == Mode::both && call.flag("L.in_order") ? "TRUE" : "FALSE";
  return fmt::format("L(pth=({}),bse={},inord={})~", layer_labels(path_or_base(call, "Ls.path")),
                     kind.pairs == Pairs::all ? "" : layer_labels(path_or_base(call, "L.base")),
                     kind.mode != Mode::both ? "" : in_order);
}

Term cross_partners(TermCall& call, const CrossKind& kind, bool geometric) {
  const auto [sides, suffix] = cross_path_of(call, kind);
  CountWeights weights = geometric ? geometric_weights(call) : exact_weights(call.counts("d", 0));
  const std::string stem = cross_label(call, kind) + (geometric ? "gw" : "") + kind.name + suffix;
  std::vector<std::string> names{stem, stem + ".decay"};
  if (!weights.decay) names = geometric ? call.numbered(stem + ".fixed.", "decay") : call.numbered(stem, "d");

  Term term = on_two_paths(counting_term(std::move(names)));
  if (kind.pairs != Pairs::tied) term = on_degrees(std::move(term), 3);
  const double actors = actors_of(PartIndex(call.network).shape(0), kind.mode).size();
  term.lowest.clear();
  weights.describe_sum(actors * (actors - 1) / (call.shape.directed ? 1 : 2), term);
  if (kind.pairs == Pairs::tied) term.on_empty_graph.clear();

  std::vector<LogicalLayer> layers = read_unweighted_layers(path_or_base(call, "Ls.path"), call.network, "Ls.path", 2);
  if (suffix == ".ITP") std::ranges::reverse(layers);  // such a path starts at the pair's second actor
  if (layers.front() == layers.back()) layers.resize(1);
  const CrossPartnerSum sum{sides,      layers.size(), call.shape.directed && call.flag("L.in_order"),
                            kind.pairs, kind.mode,     std::make_shared<const CountWeights>(std::move(weights))};
  const bool couples_dyads = layers.size() == 2 && !(layers[0].is_observed() && layers[1].is_observed());
  if (kind.pairs != Pairs::all) {
    layers.push_back(read_unweighted_layers(path_or_base(call, "L.base"), call.network, "L.base", 1).front());
  }
  return across_layers(std::move(term), {std::move(layers), sum, couples_dyads}, call.network);
}

}  // namespace

Declarations layer_partner_terms() {
  using namespace takes;
  Declarations terms;
  for (const CrossKind& kind : {CrossKind{"esp", Pairs::tied, Mode::both, "Ties of the base layer"},
                                {"dsp", Pairs::all, Mode::both, "Pairs"},
                                {"nsp", Pairs::untied, Mode::both, "Pairs untied in the base layer"},
                                {"b1dsp", Pairs::all, Mode::first, "First-mode pairs"},
                                {"b2dsp", Pairs::all, Mode::second, "Second-mode pairs"}}) {
    for (const bool geometric : {false, true}) {
      TermDeclaration term{(geometric ? "gw" : "") + kind.name + "L",
                           {},
                           {numbers("d")},
                           Suits::layers,
                           Dependence::general,
                           kind.help + (geometric ? ", geometrically weighted by their" : " with exactly d") +
                               " shared partners along the path's layers.",
                           [=](TermCall& call) { return cross_partners(call, kind, geometric); }};
      if (geometric) term.parameters = {number("decay", "NULL"), flag("fixed"), number("cutoff", "30")};
      if (kind.mode == Mode::both) {
        term.aliases = {"d" + term.name};
        term.parameters.push_back(text("type", R"("OTP")"));
      }
      if (kind.pairs != Pairs::all) term.parameters.push_back({"L.base", Type::formula, "NULL"});
      term.parameters.push_back({"Ls.path", Type::formula, "NULL"});
      if (kind.mode == Mode::both) term.parameters.push_back(flag("L.in_order"));
      terms.push_back(std::move(term));
    }
  }
  return terms;
}

}  // namespace ergmpi
