#include "engine/estimation/diagnosis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <optional>

#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

/// "2 a - b + 0.5 c", without the terms whose weight is 0.
std::string combination_text(const Fitting& fitting, const Indices& indices, const Vector& weights) {
  std::string text;
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const double weight = as_span(weights)[k];
    if (weight == 0) continue;
    if (!text.empty()) {
      text += weight < 0 ? " - " : " + ";
    } else if (weight < 0) {
      text += '-';
    }
    if (const std::string size = fmt::format("{:.3g} ", std::abs(weight)); size != "1 ") text += size;
    text += fitting.fit.names[indices[k]];
  }
  return text;
}

std::vector<std::string> names_with_sign(const Fitting& fitting, const Indices& indices, const Vector& direction) {
  std::vector<std::string> names;
  for (std::size_t k = 0; k < indices.size(); ++k) {
    if (as_span(direction)[k] > 0) names.push_back(fitting.fit.names[indices[k]]);
  }
  return names;
}

std::string comparison(const Fit& fit, std::span<const double> simulated) {
  constexpr std::size_t most_rows = 30;
  const std::size_t width = std::ranges::max(fit.names, {}, &std::string::size).size();
  std::string table = fmt::format("  {:{}} {:>12} {:>12} {:>12}\n", "", width, "coefficient", "observed", "simulated");
  // Dependent terms tend to come last, so a long model loses its first rows.
  for (std::size_t k = fit.names.size() - std::min(fit.names.size(), most_rows); k < fit.names.size(); ++k) {
    table += fmt::format("  {:{}} {:12.4g} {:12.6g} {:12.6g}\n", fit.names[k], width, fit.estimate[k], fit.observed[k],
                         simulated[k]);
  }
  return table;
}

/// The dependent statistic that does most to make the simulated networks likelier than the observed one.
std::optional<std::size_t> to_blame(const Fitting& fitting, std::span<const double> simulated) {
  const std::vector<double> weights = fitting.model.weights(fitting.fit.estimate);
  const auto pull = [&](Eigen::Index k) {
    const double gain = weights[k] * (simulated[k] - fitting.fit.observed[k]);
    return std::pair(weights[k] > 0, std::abs(gain));  // positive feedback first
  };
  std::optional<Eigen::Index> worst;
  for (Eigen::Index k = 0; k < std::ssize(weights); ++k) {
    if (fitting.model.term_of(k).dependence != Dependence::general || std::isinf(fitting.fit.estimate[k])) continue;
    if (!worst || pull(k) > pull(*worst)) worst = k;
  }
  return worst;
}

/// A term that measures the same tendency with diminishing returns; empty if the best advice is to drop it.
std::string milder_term(const Model& model, std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 15> milder{{{"triangle", "gwesp"},
                                                                                         {"ttriple", "gwesp"},
                                                                                         {"ctriple", "gwesp"},
                                                                                         {"transitive", "gwesp"},
                                                                                         {"cycle3", "gwesp"},
                                                                                         {"esp", "gwesp"},
                                                                                         {"gwesp", "gwesp"},
                                                                                         {"kstar", "gwdegree"},
                                                                                         {"istar", "gwidegree"},
                                                                                         {"ostar", "gwodegree"},
                                                                                         {"b1star", "gwb1degree"},
                                                                                         {"b2star", "gwb2degree"},
                                                                                         {"twopath", "gwdsp"},
                                                                                         {"cycle4", "gwdsp"},
                                                                                         {"gwdsp", "gwdsp"}}};
  for (const auto& [prefix, term] : milder) {
    if (!name.starts_with(prefix)) continue;
    if (name.starts_with("gw") && (name.ends_with(".0") || name.find(".0.1") != std::string_view::npos)) return {};
    const bool two_mode_partners = term == "gwdsp" && model.shape().bipartite();
    return fmt::format("{}({}, fixed=TRUE)", two_mode_partners ? "gwb1dsp" : term, name.starts_with("gw") ? 0.1 : 0.5);
  }
  return {};
}

/// Closure with diminishing returns is stable by itself. Beside a penalty on two-paths it favours separate cliques,
/// whatever the decays, so it is the penalty that must go.
std::optional<std::size_t> penalty_beside_closure(const Fit& fit, std::size_t blamed) {
  if (!fit.names[blamed].starts_with("gwesp")) return std::nullopt;
  for (std::size_t k = 0; k < fit.names.size(); ++k) {
    const bool on_two_paths = fit.names[k].starts_with("gwdsp") || fit.names[k].starts_with("gwnsp");
    if (on_two_paths && fit.estimate[k] < 0 && !fit.offset[k]) return k;
  }
  return std::nullopt;
}

/// The formula with another term, or none, in the culprit's place.
std::string formula_without(const Model& model, const Term& culprit, const std::string& replacement) {
  std::vector<std::string> terms;
  for (const Term& term : model.terms()) {
    const std::string text = &term == &culprit ? replacement : term.text;
    if (!text.empty() && std::ranges::find(terms, text) == terms.end()) terms.push_back(text);
  }
  return terms.empty() ? "edges" : fmt::to_string(fmt::join(terms, " + "));
}

std::string advice(const Fitting& fitting, std::span<const double> simulated) {
  const auto blamed = to_blame(fitting, simulated);
  if (!blamed) return "Try a simpler model, or other starting values with --init.";
  const Model& model = fitting.model;
  const auto penalty = penalty_beside_closure(fitting.fit, *blamed);
  const PlacedTerm& culprit = model.term_of(penalty.value_or(*blamed));
  const std::string& name = model.names()[*blamed];
  const std::string replacement = penalty ? "" : milder_term(model, name.substr(name.rfind('~') + 1));
  const bool can_taper = !fitting.options.taper && !model.pooled();
  // A term inside an operator cannot be written by itself.
  const auto is_inside = [](const Term& term) { return term.text.find(" in ") != std::string::npos; };
  std::string text = fmt::format("The term most to blame is {}. Try", culprit.text);
  if (name.find('~') == std::string::npos && std::ranges::none_of(model.terms(), is_inside)) {
    text += fmt::format("\n  --model '{}'", formula_without(model, culprit, replacement));
  } else {
    text += replacement.empty() ? " the model without it" : fmt::format(" {} in its place", replacement);
    text += can_taper ? ',' : '.';
  }
  if (can_taper) {
    text +=
        "\nor keep these terms and add --taper, which fits a different model that is held near the observed network.";
  }
  return text;
}

}  // namespace

FitFailure not_identified(const Fitting& fitting, const Indices& indices, const Vector& combination) {
  Eigen::Index last = combination.size() - 1;
  while (combination[last] == 0) --last;
  const std::string& name = fitting.fit.names[indices[last]];
  Vector others = -combination / combination[last];
  others[last] = 0;
  if (others.isZero(0)) {
    return {Outcome::not_identified,
            fmt::format("The model is not identified: {} never changes. Remove it from the model.", name)};
  }
  return {Outcome::not_identified,
          fmt::format("The model is not identified: its statistics are linearly dependent. In every network, up to a "
                      "constant,\n  {} = {}\nRemove one of them: drop its term, or leave out its level with levels=.",
                      name, combination_text(fitting, indices, others))};
}

FitFailure receding(const Fitting& fitting, const Indices& indices, const Vector& direction) {
  std::vector<std::string> limits;
  for (const auto& [sign, limit] : {std::pair(1.0, "+Inf"), std::pair(-1.0, "-Inf")}) {
    const auto names = names_with_sign(fitting, indices, sign * direction);
    if (!names.empty()) limits.push_back(fmt::format("{} to {}", list_names(names, 20), limit));
  }
  const std::string combination = combination_text(fitting, indices, direction / direction.cwiseAbs().maxCoeff());
  if (fitting.fit.method == Method::mple && fitting.model.dependence() != Dependence::none) {
    return {Outcome::recedes,
            fmt::format("No finite MPLE exists: the change in {} separates the ties from the other dyads, which sends "
                        "{}. The maximum likelihood estimate may well exist: leave out --method mple.",
                        combination, fmt::join(limits, " and "))};
  }
  return {Outcome::recedes,
          fmt::format("No finite estimate exists: no network has a larger value of\n  {}\nthan is observed, so the "
                      "likelihood keeps rising as it sends {}. Drop one of these terms, merge sparse levels, or rule "
                      "out the ties that never occur with --constraints, such as blockdiag() or blocks().",
                      combination, fmt::join(limits, " and "))};
}

FitFailure degenerate(const Fitting& fitting, std::string_view evidence, std::span<const double> simulated) {
  return {Outcome::degenerate, fmt::format("The model is degenerate for this network: {}.\n{}{}", evidence,
                                           comparison(fitting.fit, simulated), advice(fitting, simulated))};
}

FitFailure not_converged(const Fitting& fitting, std::string_view evidence, std::span<const double> simulated) {
  return {Outcome::not_converged,
          fmt::format("The fit did not converge: {}. The model may be nearly degenerate.\n{}{}", evidence,
                      comparison(fitting.fit, simulated), advice(fitting, simulated))};
}

}  // namespace ergmpi
