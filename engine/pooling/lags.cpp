#include "engine/pooling/lags.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <set>
#include <unordered_map>

#include "engine/support/error.hpp"
#include "engine/terms/registry.hpp"

namespace ergmpi {
namespace {

constexpr const char* unknown_past = ".unknown.past";

void collect_lags(const Expression& part, bool may_be_term, std::set<Lag>& lags) {
  const bool named = part.kind == Expression::Kind::call || (part.kind == Expression::Kind::name && may_be_term);
  if (named && (part.name == "memory" || part.name == "delrecip")) {
    try {
      const double waves = Arguments(part, find_term(part.name).parameters).number("lag");
      if (waves >= 1) lags.insert({static_cast<std::uint32_t>(std::min(waves, 1e9)), part.name == "delrecip"});
    } catch (const InputError&) {
      return;  // the term says what is wrong, when it is built
    }
  }
  for (const Expression& operand : part.operands) {
    collect_lags(operand, part.kind != Expression::Kind::call || part.name == "offset", lags);
  }
}

/// For each actor of the earlier wave, its place in the later one, or `Graph::absent`.
std::vector<Actor> later_places(const Network& earlier, const Network& later) {
  std::array<std::unordered_map<std::string_view, Actor>, 2> by_mode;  // each mode may have the same labels
  for (Actor actor = 0; actor < later.shape.actors; ++actor) {
    by_mode[actor < later.shape.first_mode ? 0 : 1].emplace(later.labels[actor], actor);
  }
  std::vector<Actor> places(earlier.shape.actors, Graph::absent);
  for (Actor actor = 0; actor < earlier.shape.actors; ++actor) {
    const auto& present = by_mode[actor < earlier.shape.first_mode ? 0 : 1];
    if (const auto found = present.find(earlier.labels[actor]); found != present.end()) places[actor] = found->second;
  }
  return places;
}

Covariate indicator(std::string name, std::vector<Dyad> dyads) {
  std::ranges::sort(dyads);
  dyads.erase(std::unique(dyads.begin(), dyads.end()), dyads.end());
  std::vector<double> ones(dyads.size(), 1);
  return {std::move(name), std::move(dyads), std::move(ones), {}};
}

}  // namespace

std::string Lag::covariate_name() const { return fmt::format(".lag{}{}", waves, reversed ? ".reversed" : ""); }

std::vector<Lag> lags_in(const std::string& formula) {
  std::set<Lag> lags;
  collect_lags(parse_expression(formula), true, lags);
  return {lags.begin(), lags.end()};
}

void attach_past(std::span<Network> waves, std::uint32_t place, std::span<const Lag> lags) {
  Network& wave = waves[place];
  std::vector<Dyad> unknown;
  for (const Lag lag : lags) {
    const Network& earlier = waves[place - lag.waves];
    const std::vector<Actor> places = later_places(earlier, wave);
    const auto carry = [&](std::span<const Dyad> dyads, std::vector<Dyad>& carried) {
      for (const Dyad dyad : dyads) {
        const auto [tail, head] = lag.reversed ? dyad.reversed() : dyad;
        if (places[tail] == Graph::absent || places[head] == Graph::absent) continue;
        carried.push_back(wave.shape.dyad(places[tail], places[head]));
      }
    };
    std::vector<Dyad> ties;
    carry(earlier.ties, ties);
    carry(earlier.missing, unknown);
    wave.covariates.push_back(indicator(lag.covariate_name(), std::move(ties)));
  }
  // Those that are unobserved now add nothing anyway, and are better imputed than held untied.
  std::erase_if(unknown, [&](Dyad dyad) { return std::ranges::binary_search(wave.missing, dyad); });
  if (!unknown.empty()) wave.covariates.push_back(indicator(unknown_past, std::move(unknown)));
}

std::size_t dyads_with_unknown_past(const Network& wave) {
  const auto found = std::ranges::find(wave.covariates, unknown_past, &Covariate::name);
  return found == wave.covariates.end() ? 0 : found->dyads.size();
}

std::string holding_unknown_past(const std::string& constraints, const Network& wave) {
  if (dyads_with_unknown_past(wave) == 0) return constraints;
  return fmt::format("{}\n+ fixedas({})", constraints, unknown_past);
}

}  // namespace ergmpi
