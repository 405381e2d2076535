// Terms that weigh how many partners each pair of actors shares.

#include "engine/terms/dependent_term.hpp"
#include "engine/terms/derived_graph.hpp"
#include "engine/terms/families.hpp"
#include "engine/terms/partner_tracker.hpp"

namespace ergmpi {
namespace {

/// One of esp, dsp, nsp, b1dsp and b2dsp.
struct PartnerKind {
  std::string name;
  Pairs pairs;
  Mode mode;
  std::string help;
};

Term partner_term(std::vector<std::string> names, CountWeights weights, PathType path, const PartnerKind& kind,
                  const Shape& shape) {
  Term term = on_two_paths(counting_term(std::move(names)));
  if (kind.pairs != Pairs::tied) term = on_degrees(std::move(term), 3);
  const double actors = actors_of(shape, kind.mode).size();
  term.lowest.clear();
  weights.describe_sum(actors * (actors - 1) / (shape.directed ? 1 : 2), term);
  if (kind.pairs == Pairs::tied) term.on_empty_graph.clear();
  term.closes_paths = !shape.bipartite();
  term.track = [sum = PartnerSum{path, kind.pairs, std::make_shared<const CountWeights>(std::move(weights))}](
                   const Tracking& tracking) { return track_partners(sum, tracking); };
  return term;
}

/// The path type, and what it adds to the names of statistics.
std::pair<PathType, std::string> path_of(const TermCall& call, const PartnerKind& kind) {
  if (kind.mode != Mode::both) return {kind.mode == Mode::first ? PathType::first_mode : PathType::second_mode, ""};
  const std::string type = call.choice("type", {"OTP", "ITP", "RTP", "OSP", "ISP", "UTP"});
  if (!call.shape.directed) return {PathType::undirected, ""};
  for (const auto& [name, path] : {std::pair{"ITP", PathType::incoming},
                                   {"RTP", PathType::reciprocal},
                                   {"OSP", PathType::out_shared},
                                   {"ISP", PathType::in_shared}}) {
    if (type == name) return {path, "." + type};
  }
  return {PathType::outgoing, "." + call.choice("type", {"OTP", "ITP", "RTP", "OSP", "ISP"})};
}

Term exact_partners(TermCall& call, const PartnerKind& kind) {
  const auto [path, suffix] = path_of(call, kind);
  const std::vector<std::uint32_t> counts = call.counts("d", 0, " If it is meant as a decay, use gw" + kind.name + ".");
  return partner_term(call.numbered(kind.name + suffix, "d"), exact_weights(counts), path, kind, call.shape);
}

Term geometric_partners(TermCall& call, const PartnerKind& kind) {
  const auto [path, suffix] = path_of(call, kind);
  CountWeights weights = geometric_weights(call);
  const std::string stem = "gw" + kind.name + suffix;
  std::vector<std::string> names{stem, stem + ".decay"};
  if (!weights.decay) names = {stem + ".fixed." + format_number(call.number("decay"))};
  return partner_term(std::move(names), std::move(weights), path, kind, call.shape);
}

Term ties_with_a_partner(TermCall& call, const std::string& name, PathType if_directed) {
  Term term = partner_term({name}, range_weights({1}, {~std::uint32_t{0}}),
                           call.shape.directed ? if_directed : PathType::undirected,
                           {name, Pairs::tied, Mode::both, ""}, call.shape);
  if (!call.has("attr")) return term;
  const Factor groups = call.groups("attr");
  term.names[0] += "." + groups.name;
  return within_groups(std::move(term), groups);
}

}  // namespace

Declarations shared_partner_terms() {
  using namespace takes;
  constexpr Dependence general = Dependence::general;
  Declarations terms{
      {"transitiveties",
       {},
       {optional_attribute(), levels()},
       Suits::one_mode,
       general,
       "Ties i→j with a path i→k→j.",
       [](TermCall& call) { return ties_with_a_partner(call, "transitiveties", PathType::outgoing); }},
      {"cyclicalties",
       {},
       {optional_attribute(), levels()},
       Suits::one_mode,
       general,
       "Ties i→j with a path j→k→i.",
       [](TermCall& call) { return ties_with_a_partner(call, "cyclicalties", PathType::incoming); }},
  };
  for (const PartnerKind& kind : {PartnerKind{"esp", Pairs::tied, Mode::both, "Ties"},
                                  {"dsp", Pairs::all, Mode::both, "Pairs"},
                                  {"nsp", Pairs::untied, Mode::both, "Untied pairs"},
                                  {"b1dsp", Pairs::all, Mode::first, "First-mode pairs"},
                                  {"b2dsp", Pairs::all, Mode::second, "Second-mode pairs"}}) {
    const Suits one_mode_kind = kind.pairs == Pairs::tied ? Suits::one_mode : Suits::any;
    const Suits networks = kind.mode == Mode::both ? one_mode_kind : Suits::two_mode;
    TermDeclaration exact{kind.name,
                          {},
                          {numbers("d")},
                          networks,
                          general,
                          kind.help + " with exactly d shared partners.",
                          [kind](TermCall& call) { return exact_partners(call, kind); }};
    TermDeclaration geometric{"gw" + kind.name,
                              {},
                              {number("decay", "NULL"), flag("fixed"), number("cutoff", "30")},
                              networks,
                              general,
                              kind.help + ", geometrically weighted by their shared partners.",
                              [kind](TermCall& call) { return geometric_partners(call, kind); }};
    for (TermDeclaration* term : {&exact, &geometric}) {
      if (kind.mode == Mode::both) {
        term->aliases = {"d" + term->name};
        term->parameters.push_back(text("type", R"("OTP")"));
      }
      terms.push_back(std::move(*term));
    }
  }
  return terms;
}

}  // namespace ergmpi
