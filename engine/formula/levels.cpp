#include "engine/formula/levels.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <map>
#include <numeric>

#include "engine/formula/evaluate.hpp"
#include "engine/formula/functions.hpp"
#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

Value evaluate_choice(const Expression& choice, const std::vector<std::string>& levels,
                      const std::vector<std::size_t>& sizes) {
  const auto resolve = [&](const Expression& part) -> std::optional<Value> {
    if (part.is_name(".") || part.is_name(".levels")) return levels_as_value(levels);
    const bool largest = part.is_name("LARGEST") || part.is_call("LARGEST");
    if (!largest && !part.is_name("SMALLEST") && !part.is_call("SMALLEST")) return std::nullopt;
    if (sizes.size() != levels.size()) throw InputError(fmt::format("{} has no meaning here.", part.name));
    const double count = part.operands.empty() ? 1 : evaluate(part.operands[0]).as_number();
    Value places = Value::of({});
    for (const std::size_t place : extreme_levels(sizes, count, largest))
      places.numbers.push_back(static_cast<double>(place + 1));
    return places;
  };
  return evaluate(right_side(choice), {resolve, levels.size()});
}

std::vector<std::size_t> named_places(const Value& names, const std::vector<std::string>& levels) {
  std::vector<std::size_t> places;
  for (const double number : level_numbers(names, levels)) {
    if (std::isnan(number)) {
      const std::string name = names.text(places.size()).value_or("NA");
      throw InputError(
          fmt::format("There is no level '{}'; the levels are {}.{}", name, list_names(levels), suggest(name, levels)));
    }
    places.push_back(static_cast<std::size_t>(number) - 1);
  }
  return places;
}

std::vector<std::size_t> chosen_places(const Value& choice, const std::vector<std::string>& levels) {
  if (choice.type == Value::Type::null) return indexed_places(Value::of({1}, Value::Type::logical), levels.size());
  if (choice.as_is || choice.type == Value::Type::text) return named_places(choice, levels);
  for (const double number : choice.numbers) {
    if (choice.type == Value::Type::logical || number < static_cast<double>(levels.size() + 1) || std::isnan(number))
      continue;
    throw InputError(
        fmt::format("There is no level number {0}: numbers are positions among the {1} levels {2}. For the value "
                    "itself, write I({0}).",
                    format_number(number), levels.size(), list_names(levels)));
  }
  return indexed_places(choice, levels.size());
}

std::vector<std::size_t> distinct_places(const Value& choice, const std::vector<std::string>& levels) {
  const std::vector<std::size_t> places = chosen_places(choice, levels);
  std::vector<bool> seen(levels.size());
  for (const std::size_t place : places) {
    if (seen[place]) throw InputError(fmt::format("The level '{}' is chosen twice.", levels[place]));
    seen[place] = true;
  }
  return places;
}

}  // namespace

std::vector<std::size_t> choose_levels(const Expression& choice, const std::vector<std::string>& levels,
                                       const std::vector<std::size_t>& sizes) {
  return distinct_places(evaluate_choice(choice, levels, sizes), levels);
}

std::vector<std::size_t> extreme_levels(const std::vector<std::size_t>& sizes, double count, bool largest) {
  std::vector<std::size_t> places(sizes.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, {}, [&](std::size_t place) { return std::pair(sizes[place], place); });
  if (largest) std::reverse(places.begin(), places.end());
  places.resize(std::min(places.size(), checked_length(count)));
  std::sort(places.begin(), places.end());
  return places;
}

Value levels_as_value(const std::vector<std::string>& levels) {
  Value numbers = Value::of({});
  for (const std::string& level : levels) {
    const std::optional<double> number = parse_number(level);
    if (!number) return Value::of_texts({levels.begin(), levels.end()});
    numbers.numbers.push_back(*number);
  }
  return numbers;
}

Mixing::Mixing(Factor rows, Factor columns, bool symmetric, const Expression& choice)
    : rows_(std::move(rows)), columns_(std::move(columns)), symmetric_(symmetric) {
  constexpr std::size_t most_cells = 50 * max_statistics;  // a choice may take a few cells from many
  const std::size_t cells = rows_.levels.size() * columns_.levels.size();
  if (cells > most_cells) {
    throw InputError(fmt::format("A mixing matrix of {} by {} levels is too large: a model may have {} statistics.",
                                 rows_.levels.size(), columns_.levels.size(), max_statistics));
  }
  cells_.assign(cells, Factor::none);
  const std::vector<Group> all = all_cells();
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Group& cell : all) names.push_back(rows_.levels[cell.row] + "." + columns_.levels[cell.column]);
  const Value chosen = evaluate_choice(choice, names, {});
  if (chosen.columns > 0) {
    choose_by_matrix(chosen);
  } else {
    for (const std::size_t index : distinct_places(chosen, names)) add(all[index]);
  }
}

std::vector<Mixing::Group> Mixing::all_cells() const {
  std::vector<Group> all;
  for (std::size_t column = 0; column < columns_.levels.size(); ++column) {
    for (std::size_t row = 0; row < (symmetric_ ? column + 1 : rows_.levels.size()); ++row)
      all.push_back({row, column, ""});
  }
  return all;
}

std::vector<Mixing::Group> Mixing::left_out() const {
  std::vector<Group> cells = all_cells();
  std::erase_if(cells, [&](const Group& cell) { return cells_[place(cell.row, cell.column)] != Factor::none; });
  return cells;
}

void Mixing::assign(const Group& cell, std::size_t group) {
  cells_[place(cell.row, cell.column)] = static_cast<std::uint32_t>(group);
  if (symmetric_) cells_[place(cell.column, cell.row)] = static_cast<std::uint32_t>(group);
}

void Mixing::add(const Group& cell) {
  if (cells_[place(cell.row, cell.column)] != Factor::none) return;
  assign(cell, groups_.size());
  groups_.push_back(cell);
}

void Mixing::choose_by_matrix(const Value& matrix) {
  const std::size_t height = matrix.size() / matrix.columns;
  if (matrix.type == Value::Type::number && matrix.columns == 2) {  // each row gives a cell's coordinates
    for (std::size_t k = 0; k < height; ++k) {
      const auto row = indexed_places(matrix.pick({k}), rows_.levels.size());
      const auto column = indexed_places(matrix.pick({height + k}), columns_.levels.size());
      if (row.size() != 1 || column.size() != 1) throw InputError("A cell's row and column are counted from 1.");
      add(symmetric_ && row > column ? Group{column[0], row[0], ""} : Group{row[0], column[0], ""});
    }
  } else if (height != rows_.levels.size() || matrix.columns != columns_.levels.size()) {
    throw InputError(fmt::format("The matrix of cells must be {} by {}.", rows_.levels.size(), columns_.levels.size()));
  } else if (matrix.type == Value::Type::text) {
    group_by_names(matrix);
  } else {
    for (const Group& cell : all_cells()) {
      const bool mirrored = symmetric_ && matrix.numbers[place(cell.column, cell.row)] > 0;
      if (mirrored || matrix.numbers[place(cell.row, cell.column)] > 0) add(cell);
    }
  }
}

void Mixing::group_by_names(const Value& names) {
  std::map<std::string, std::vector<Group>> named;
  std::vector<std::string> used;
  for (const Group& cell : all_cells()) {
    const Value::Text& name = names.texts[place(cell.row, cell.column)];
    if (!name) continue;
    used.push_back(name->empty() ? rows_.levels[cell.row] + "." + columns_.levels[cell.column] : *name);
    named[used.back()].push_back(cell);
  }
  for (const std::string& name : sorted_levels(used)) {
    const std::vector<Group>& cells = named[name];
    for (const Group& cell : cells) assign(cell, groups_.size());
    groups_.push_back({cells[0].row, cells[0].column, name});
  }
}

}  // namespace ergmpi
