#include "engine/companions/mixing/mixing_table.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "engine/formula/attributes.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {

double MixingTable::ties() const {
  double total = 0;
  for (std::size_t cell = 0; cell < counts.size(); ++cell) total += is_distinct(cell) ? counts[cell] : 0;
  return total;
}

double MixingTable::ties_within() const {
  double total = 0;
  for (std::size_t level = 0; level < size(); ++level) total += counts[level * (size() + 1)];
  return total;
}

double MixingTable::assortativity() const {
  const double total = ties();
  std::vector<double> sent(size());
  std::vector<double> received(size());
  for (std::size_t cell = 0; cell < counts.size(); ++cell) {
    const std::size_t row = cell / size();
    const std::size_t column = cell % size();
    const double share = counts[cell] / total / (symmetric && row != column ? 2 : 1);
    sent[row] += share;
    received[column] += share;
  }
  double by_chance = 0;
  for (std::size_t level = 0; level < size(); ++level) by_chance += sent[level] * received[level];
  return ((ties_within() / total) - by_chance) / (1 - by_chance);
}

void check_mixing_levels(std::size_t levels, std::string_view source) {
  if (levels < 2) throw InputError(fmt::format("{} has only one level, so there is no mixing to model.", source));
  if (levels <= max_mixing_levels) return;
  throw InputError(fmt::format("{} has {} levels, and a mixing table can have at most {}. Group them first.", source,
                               levels, max_mixing_levels));
}

MixingTable tabulate_mixing(const Network& network, const std::string& attribute) {
  Expression column;
  column.kind = Expression::Kind::text;
  column.name = attribute;
  const bool is_column = std::ranges::count(network.attributes, attribute, &Attribute::name) > 0;
  const bool is_plain = is_column || attribute.find_first_of("~(\"'") == std::string::npos;
  Factor factor = read_factor(is_plain ? column : parse_expression(attribute), network);
  const std::size_t size = factor.levels.size();
  check_mixing_levels(size, fmt::format("The attribute '{}'", factor.name));

  MixingTable table{std::move(factor.name), std::move(factor.levels), std::vector<double>(size * size),
                    !network.shape.directed && !network.shape.bipartite()};
  for (const Dyad tie : network.ties) {
    const std::size_t row = factor.codes[tie.tail];
    const std::size_t other = factor.codes[tie.head];
    ++table.counts[(row * size) + other];
    if (table.symmetric && row != other) ++table.counts[(other * size) + row];
  }
  return table;
}

}  // namespace ergmpi
