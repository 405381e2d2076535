#include "engine/pooling/linear_model.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <set>

#include "engine/formula/columns.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/term_call.hpp"

namespace ergmpi {
namespace {

using Rows = std::span<const std::uint32_t>;
/// The variables that are multiplied, by their order in the formula.
using Effect = std::set<std::size_t>;

/// What a formula says, before it meets any data.
class Effects {
 public:
  explicit Effects(const Expression& formula) {
    list = of_sum(formula);
    std::ranges::stable_sort(list, {}, &Effect::size);
  }

  std::vector<Effect> list;
  std::vector<Expression> variables;
  std::vector<Expression> offsets;
  bool intercept = true;

 private:
  std::vector<Effect> of_sum(const Expression& sum) {
    std::vector<Effect> effects;
    for (const auto& [part, subtracted] : summands(sum)) {
      if (part.kind == Expression::Kind::number) {
        intercept = (part.number != 0) != subtracted;
      } else if (part.is_call("offset") && part.operands.size() == 1) {
        offsets.push_back(part.operands[0]);
      } else {
        for (const Effect& effect : of_product(part)) {
          if (subtracted) std::erase(effects, effect);
          if (!subtracted && std::ranges::count(effects, effect) == 0) effects.push_back(effect);
        }
      }
    }
    return effects;
  }

  std::vector<Effect> of_product(const Expression& part) {
    if (part.kind != Expression::Kind::operation || part.is_operation("[")) return {{variable(part)}};
    if (part.name == "^" || part.name == "/" || part.name == "%in%") {
      throw InputError(fmt::format("A linear model takes +, -, : and *. For arithmetic, write I({}).", part.source));
    }
    if (part.name != ":" && part.name != "*") return {{variable(part)}};
    const std::vector<Effect> left = of_sum(part.operands[0]);
    const std::vector<Effect> right = of_sum(part.operands[1]);
    require_statistics(left.size() * right.size());
    std::vector<Effect> effects;
    if (part.name == "*") {
      effects = left;
      effects.insert(effects.end(), right.begin(), right.end());
    }
    for (const Effect& first : left) {
      for (const Effect& second : right) effects.emplace_back(first).insert(second.begin(), second.end());
    }
    return effects;
  }

  std::size_t variable(const Expression& part) {
    const auto place = std::ranges::find(variables, deparse(part), deparse) - variables.begin();
    if (place == std::ssize(variables)) variables.push_back(part);
    return static_cast<std::size_t>(place);
  }
};

/// With a row for every network, none of those that are read missing.
Value variable_value(const Expression& variable, const Network& table, Rows rows) {
  Value value = ColumnReader(table, Mode::both).compute(variable);
  const std::size_t count = table.shape.actors;
  if (value.size() == 1) value = value.recycled(count);
  if (value.size() != count * std::max<std::size_t>(value.columns, 1)) {
    throw InputError(fmt::format("{} has {} values for {} networks.", variable.source, value.size(), count));
  }
  for (std::size_t begin = 0; begin < value.size(); begin += count) {
    for (const std::uint32_t row : rows) {
      if (!value.is_missing(begin + row) && (value.numbers.empty() || std::isfinite(value.numbers[begin + row])))
        continue;
      throw InputError(fmt::format("{} is {} for the network '{}'. 'subset' can leave it out.", variable.source,
                                   value.text(begin + row).value_or("NA"), table.labels[row]));
    }
  }
  return value;
}

bool is_categorical(const Value& value) { return value.type != Value::Type::number || !value.levels.empty(); }

Regressor regressor(std::string name, std::size_t count, Rows rows, const auto& value_of) {
  Regressor column{std::move(name), std::vector<double>(count)};
  for (const std::uint32_t row : rows) column.values[row] = value_of(row);
  return column;
}

/// A column for each number, or for each level; but none for the first level if `contrasts`.
std::vector<Regressor> coded(const Value& value, const std::string& name, bool contrasts, std::size_t count,
                             Rows rows) {
  std::vector<Regressor> columns;
  if (!is_categorical(value)) {
    for (std::size_t k = 0; k < value.size() / count; ++k) {
      const bool named = k < value.column_names.size() && !value.column_names[k].empty();
      const std::string own = named ? value.column_names[k] : std::to_string(k + 1);
      const std::string suffix = value.size() == count ? "" : own;
      columns.push_back(
          regressor(name + suffix, count, rows, [&](auto row) { return value.numbers[(k * count) + row]; }));
    }
    return columns;
  }
  std::vector<std::string> cells(count);
  std::set<std::string> used;
  for (const std::uint32_t row : rows) used.insert(cells[row] = value.text(row).value_or(""));
  std::vector<std::string> levels = levels_of(value);
  std::erase_if(levels, [&](const std::string& level) { return !used.contains(level); });
  if (contrasts && levels.size() < 2) {
    throw InputError(fmt::format("{} is {} for all the networks, so it has no effect to estimate.", name, levels[0]));
  }
  require_statistics(levels.size());
  for (const std::string& level : std::span(levels).subspan(contrasts ? 1 : 0)) {
    columns.push_back(regressor(name + level, count, rows, [&](auto row) { return cells[row] == level ? 1 : 0; }));
  }
  return columns;
}

std::vector<Regressor> crossed(const std::vector<Regressor>& left, const std::vector<Regressor>& right, Rows rows) {
  if (left.empty()) return right;
  require_statistics(left.size() * right.size());
  std::vector<Regressor> products;
  for (const Regressor& second : right) {
    for (const Regressor& first : left) {
      products.push_back(regressor(first.name + ":" + second.name, first.values.size(), rows,
                                   [&](auto row) { return first.values[row] * second.values[row]; }));
    }
  }
  return products;
}

}  // namespace

ModelMatrix model_matrix(const Expression& formula, const Network& table, Rows rows) {
  const Effects effects(formula);
  const std::size_t count = table.shape.actors;
  ModelMatrix matrix;
  if (effects.intercept) matrix.columns.push_back(regressor("1", count, rows, [](auto /*row*/) { return 1; }));
  bool spans_constant = effects.intercept;
  for (auto effect = effects.list.begin(); effect != effects.list.end(); ++effect) {
    std::vector<Regressor> columns;
    for (const std::size_t variable : *effect) {
      const Value value = variable_value(effects.variables[variable], table, rows);
      // A factor drops its first level if the effect without it is already in the model.
      Effect rest = *effect;
      rest.erase(variable);
      const auto covers = [&](const Effect& earlier) { return std::ranges::includes(earlier, rest); };
      const bool contrasts = spans_constant && (rest.empty() || std::any_of(effects.list.begin(), effect, covers));
      spans_constant = spans_constant || is_categorical(value);
      columns = crossed(columns, coded(value, deparse(effects.variables[variable]), contrasts, count, rows), rows);
    }
    require_statistics(matrix.columns.size() + columns.size());
    matrix.columns.insert(matrix.columns.end(), columns.begin(), columns.end());
  }
  for (const Expression& offset : effects.offsets) matrix.offsets.push_back(numeric_regressor(offset, table, rows));
  return matrix;
}

Regressor numeric_regressor(const Expression& expression, const Network& table, Rows rows) {
  const Value value = variable_value(expression, table, rows);
  if (value.columns > 1) throw InputError(fmt::format("{} must have one number for each network.", expression.source));
  const std::vector<double>& numbers = value.as_numbers();
  return regressor(deparse(expression), table.shape.actors, rows, [&](auto row) { return numbers[row]; });
}

}  // namespace ergmpi
