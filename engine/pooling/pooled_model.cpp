#include "engine/pooling/pooled_model.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <functional>
#include <set>

#include "engine/formula/pool.hpp"
#include "engine/pooling/lags.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

std::string part_text(const Parts& parts, std::uint32_t place) {
  return fmt::format("{} {}", parts.column, parts.names[place]);
}

void require_same_statistics(const Model& first, const Model& other, const Parts& parts) {
  if (other.names() == first.names()) return;
  const auto differing = std::ranges::mismatch(first.terms(), other.terms(), {}, &Term::names, &Term::names).in1;
  throw InputError(
      fmt::format("{} has other statistics for {} than for {}, so they cannot share coefficients. Choose its levels "
                  "by name, or leave it out.",
                  differing == first.terms().end() ? "The model" : differing->text,
                  part_text(parts, other.network().place), part_text(parts, first.network().place)));
}

/// An unknown bound makes the sum's unknown.
void add_bounds(std::vector<double>& sum, const std::vector<double>& bounds) {
  if (bounds.empty()) sum.clear();
  for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += bounds[k];
}

Term summed_term(std::span<const Model> factors, std::size_t index) {
  const Term& first = factors.front().terms()[index];
  Term sum;
  sum.text = first.text;
  sum.names = first.names;
  sum.offset = first.offset;
  sum.preset = first.preset;
  sum.lowest = sum.highest = std::vector<double>(sum.names.size());
  std::set<std::string> said;
  for (const Model& factor : factors) {
    const Term& term = factor.terms()[index];
    sum.dependence = std::max(sum.dependence, term.dependence);
    if (sum.decays.empty()) sum.decays = term.decays;
    add_bounds(sum.lowest, term.lowest);
    add_bounds(sum.highest, term.highest);
    const auto is_new = [&](const std::string& message) { return said.insert(message).second; };
    std::ranges::copy_if(term.notes, std::back_inserter(sum.notes), is_new);
    std::ranges::copy_if(term.warnings, std::back_inserter(sum.warnings), is_new);
  }
  return sum;
}

void note_what_is_not_modelled(std::span<const Model> factors, const Parts& parts, std::vector<std::string>& notes) {
  std::vector<std::string> left_out = parts.names;
  std::size_t held = 0;
  for (const Model& factor : factors) {
    left_out[factor.network().place].clear();
    held += dyads_with_unknown_past(factor.network());
  }
  left_out.erase(left_out.begin(), left_out.begin() + parts.given);
  std::erase(left_out, "");
  if (parts.given > 0) {
    notes.push_back(
        fmt::format("The waves from {} on are modelled, each given those before it.", part_text(parts, parts.given)));
  }
  if (!left_out.empty()) {
    notes.push_back(fmt::format("Left out, having no dyads: {} {}.", parts.column, list_names(left_out)));
  }
  if (held > 0) notes.push_back(fmt::format("Dyads held as they are, since their past is unobserved: {}.", held));
}

}  // namespace

std::vector<Model> model_each_part(ModelSpec& spec) {
  Parts& parts = spec.network.parts;
  const std::vector<Lag> lags = parts.kind == Parts::Kind::waves ? lags_in(spec.formula) : std::vector<Lag>();
  for (const Lag lag : lags) parts.given = std::max(parts.given, lag.waves);
  if (parts.given >= parts.names.size()) {
    throw InputError(fmt::format("The model needs at least {} waves, and {} has only {}.", parts.given + 1,
                                 parts.column, list_names(parts.names)));
  }
  Pool pool(spec.network);
  if (pool.modelled().empty()) throw InputError("No network has two actors that could be tied.");
  for (const std::uint32_t place : pool.modelled()) attach_past(pool.networks(), place, lags);

  std::vector<Model> factors;
  factors.reserve(pool.modelled().size());
  for (const std::uint32_t place : pool.modelled()) {
    const Network& network = pool.networks()[place];
    try {
      factors.emplace_back(ModelSpec{network, spec.formula, holding_unknown_past(spec.constraints, network)});
    } catch (const InputError& error) {
      if (factors.empty()) throw;  // then it is seldom the network's fault
      throw InputError(fmt::format("For {}: {}", part_text(parts, place), error.what()));
    }
    require_same_statistics(factors.front(), factors.back(), parts);
  }
  return factors;
}

std::vector<Term> pooled_terms(std::span<const Model> factors, const Network& whole) {
  std::vector<Term> terms(factors.front().terms().size());
  for (std::size_t index = 0; index < terms.size(); ++index) terms[index] = summed_term(factors, index);
  note_what_is_not_modelled(factors, whole.parts, terms.front().notes);
  return terms;
}

std::vector<double> pooled_statistics(const Model& model, std::span<const Dyad> ties,
                                      std::span<const double> coefficients) {
  const std::vector<std::vector<Dyad>> by_part = model.parts().split(ties);
  std::vector<double> sum(model.size());
  for (const Model& factor : model.factors()) {
    std::ranges::transform(sum, factor.statistics(by_part[factor.network().place], coefficients), sum.begin(),
                           std::plus());
  }
  return sum;
}

}  // namespace ergmpi
