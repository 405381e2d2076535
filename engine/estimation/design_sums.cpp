#include "engine/estimation/design_sums.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "engine/model/model.hpp"

namespace ergmpi {
namespace {

constexpr double settled_log_odds = overwhelming / 1e3;
constexpr double infinity = std::numeric_limits<double>::infinity();
using ByState = std::array<double, 4>;

bool holds(unsigned states, std::size_t state) { return ((states >> state) & 1U) != 0; }

void add_row(Vector& vector, RowView row, double weight) {
  for (const SparseEntry& entry : row) vector[entry.index] += weight * entry.value;
}

void add_outer_product(Matrix& matrix, RowView left, RowView right, double weight) {
  for (const SparseEntry& column : right) {
    double* const entries = &matrix(0, column.index);
    const double scale = weight * column.value;
    for (const SparseEntry& row : left) entries[row.index] += scale * row.value;
  }
}

ByState log_odds_of(const Design& design, const Design::Pair& pair, std::span<const double> weights) {
  ByState log_odds{};
  std::ranges::transform(pair.rows, log_odds.begin(), [&](auto number) { return dot(design.rows[number], weights); });
  return log_odds;
}

double highest_among(const ByState& values, unsigned states) {
  double highest = -infinity;
  for (std::size_t state = 0; state < 4; ++state) {
    if (holds(states, state)) highest = std::max(highest, values[state]);
  }
  return highest;
}

/// Adds `weight` times log Σ exp(log-odds) over the states, but for the highest log-odds, which it returns.
double add_log_sum(Expansion& sum, const Design& design, const Design::Pair& pair, const ByState& log_odds,
                   unsigned states, double weight) {
  const double highest = highest_among(log_odds, states);
  ByState share{};
  for (std::size_t s = 0; s < 4; ++s) share[s] = holds(states, s) ? std::exp(log_odds[s] - highest) : 0;
  const double total = share[0] + share[1] + share[2] + share[3];
  sum.value += weight * std::log(total);
  for (std::size_t s = 1; s < 4; ++s) {
    if (share[s] == 0) continue;
    const RowView row = design.rows[pair.rows[s]];
    add_row(sum.gradient, row, weight * share[s] / total);
    for (std::size_t t = 1; t < 4; ++t) {
      const double covariance = share[s] / total * ((s == t ? 1 : 0) - (share[t] / total));
      if (covariance != 0) add_outer_product(sum.information, row, design.rows[pair.rows[t]], -weight * covariance);
    }
  }
  return highest;
}

void survey_pair(Survey& survey, const Design& design, const Design::Pair& pair, std::span<const double> weights,
                 std::vector<ByState>& values) {
  const ByState log_odds = log_odds_of(design, pair, weights);
  const double cut = highest_among(log_odds, pair.allowed) - settled_log_odds;
  unsigned open = 0;
  for (std::size_t s = 0; s < 4; ++s) open |= holds(pair.allowed, s) && log_odds[s] > cut ? 1U << s : 0;
  const unsigned seen = pair.seen & open;
  const auto states = [](unsigned set) { return static_cast<double>(std::popcount(set)); };
  survey.dyads += pair.count * std::log2(states(pair.allowed) / states(pair.seen));
  survey.ties += pair.count * (((pair.seen & 0b0101U) == 0 ? 1 : 0) + ((pair.seen & 0b0011U) == 0 ? 1 : 0));
  if (seen == 0) survey.impossible += pair.count;
  if (seen == 0 || seen == open) return;
  survey.open_choices += pair.count;

  for (std::size_t s = 0; s < 4; ++s) {
    for (const SparseEntry& entry : design.rows[pair.rows[s]]) values[entry.index][s] += entry.value;
  }
  for (const std::uint32_t number : pair.rows) {
    for (const SparseEntry& entry : design.rows[number]) {
      const ByState value = std::exchange(values[entry.index], {});
      const ByState negated{-value[0], -value[1], -value[2], -value[3]};
      Survey::Statistic& statistic = survey.statistics[entry.index];
      if (highest_among(value, open) > highest_among(value, seen)) statistic.rises += pair.count;
      if (highest_among(negated, open) > highest_among(negated, seen)) statistic.falls += pair.count;
    }
  }
}

}  // namespace

Expansion expand(const Design& design, std::span<const double> weights) {
  Expansion sum(static_cast<Eigen::Index>(weights.size()));
  for (std::uint32_t number = 0; number < design.counts.size(); ++number) {
    const RowView row = design.rows[number];
    const auto [tied, untied] = design.counts[number];
    // In terms of the less likely value, so that nothing overflows or cancels.
    const double log_odds = dot(row, weights);
    const double odds = std::exp(-std::abs(log_odds));
    const double unlikely = odds / (1 + odds);
    const double surprises = log_odds > 0 ? untied : tied;
    const double excess = surprises - ((tied + untied) * unlikely);
    sum.value -= (surprises * std::abs(log_odds)) + ((tied + untied) * std::log1p(odds));
    add_row(sum.gradient, row, log_odds > 0 ? -excess : excess);
    add_outer_product(sum.information, row, row, (tied + untied) * unlikely * (1 - unlikely));
  }
  for (const Design::Pair& pair : design.pairs) {
    const ByState log_odds = log_odds_of(design, pair, weights);
    const double seen = add_log_sum(sum, design, pair, log_odds, pair.seen, pair.count);
    const double allowed = add_log_sum(sum, design, pair, log_odds, pair.allowed, -pair.count);
    sum.value += pair.count * (seen - allowed);
  }
  return sum;
}

Survey survey(const Design& design, std::span<const double> weights) {
  Survey result;
  result.statistics.resize(weights.size());
  for (std::uint32_t number = 0; number < design.counts.size(); ++number) {
    const auto [tied, untied] = design.counts[number];
    result.dyads += tied + untied;
    result.ties += tied;
    if (const double log_odds = dot(design.rows[number], weights); std::abs(log_odds) > settled_log_odds) {
      result.impossible += log_odds > 0 ? untied : tied;
      continue;
    }
    result.open_choices += tied + untied;
    for (const auto& [index, value] : design.rows[number]) {
      Survey::Statistic& statistic = result.statistics[index];
      statistic.rises += value > 0 ? untied : tied;
      statistic.falls += value > 0 ? tied : untied;
      statistic.tied_squares += tied * value * value;
      statistic.untied_squares += untied * value * value;
    }
  }
  std::vector<ByState> values(weights.size());
  for (const Design::Pair& pair : design.pairs) survey_pair(result, design, pair, weights, values);
  return result;
}

void Survey::add(const Survey& other) {
  statistics.resize(other.statistics.size());
  for (std::size_t index = 0; index < statistics.size(); ++index) {
    statistics[index].rises += other.statistics[index].rises;
    statistics[index].falls += other.statistics[index].falls;
    statistics[index].tied_squares += other.statistics[index].tied_squares;
    statistics[index].untied_squares += other.statistics[index].untied_squares;
  }
  dyads += other.dyads;
  ties += other.ties;
  open_choices += other.open_choices;
  impossible += other.impossible;
}

double Survey::unit(std::size_t statistic) const {
  const auto& [rises, falls, tied_squares, untied_squares] = statistics[statistic];
  const double squares = tied_squares + untied_squares;
  return squares > 0 ? std::sqrt(squares / (rises + falls)) : 1;
}

Scales Survey::scales() const {
  const double density = ties / std::max(dyads, 1.0);
  Scales scales{{}, {}, ties};
  for (const Statistic& sums : statistics) {
    scales.units.push_back(unit(scales.units.size()));
    scales.spreads.push_back((std::pow(1 - density, 2) * sums.tied_squares) +
                             (density * density * sums.untied_squares) + std::pow(scales.units.back(), 2));
  }
  return scales;
}

}  // namespace ergmpi
