#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/functions.hpp"
#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

Value combine(const Inputs& in) {
  Value all;
  for (const Value& part : in) all.append(part);
  return all;
}

Value bind_columns(const Inputs& in) {
  std::size_t rows = 0;
  for (const Value& part : in) rows = std::max(rows, part.size() / std::max<std::size_t>(part.columns, 1));
  Value matrix;
  for (const Value& part : in) {
    const std::size_t columns = std::max<std::size_t>(part.columns, 1);
    matrix.append(part.recycled(checked_length(static_cast<double>(rows * columns))));
    matrix.column_names.insert(matrix.column_names.end(), part.column_names.begin(), part.column_names.end());
    matrix.column_names.resize(matrix.columns += columns);
  }
  return matrix;
}

Value transpose(const Value& matrix) {
  const std::size_t columns = std::max<std::size_t>(matrix.columns, 1);
  const std::size_t rows = matrix.size() / columns;
  std::vector<std::size_t> places(matrix.size());
  for (std::size_t k = 0; k < places.size(); ++k) places[k] = (k % columns * rows) + (k / columns);
  Value turned = matrix.pick(places);
  turned.columns = rows;
  return turned;
}

Value make_matrix(const Inputs& in) {
  const auto length = static_cast<double>(in[0].size());
  const std::size_t rows = checked_length(number_or(in[1], std::ceil(length / number_or(in[2], 1))));
  const std::size_t columns = checked_length(number_or(in[2], std::ceil(length / static_cast<double>(rows))));
  Value matrix = in[0].recycled(checked_length(static_cast<double>(rows * columns)));
  const bool by_row = number_or(in[3], 0) != 0;
  matrix.columns = by_row ? rows : columns;
  return by_row ? transpose(matrix) : matrix;
}

/// diag(n), or diag(x, n).
Value diagonal_matrix(const Inputs& in) {
  const bool sized = in[1].size() > 0;
  const std::size_t size = checked_length(in[sized ? 1 : 0].as_number());
  Value matrix = Value::of(std::vector<double>(checked_length(static_cast<double>(size * size))),
                           sized ? std::min(in[0].type, Value::Type::number) : Value::Type::number);
  for (std::size_t k = 0; k < size; ++k) matrix.numbers[k * (size + 1)] = sized ? in[0].as_number() : 1;
  matrix.columns = size;
  return matrix;
}

Value make_sequence(const Inputs& in) {
  if (in[1].size() == 0) return sequence(1, in[0].as_number(), 1);
  return sequence(in[0].as_number(), in[1].as_number(), number_or(in[2], 1));
}

Value repeat(const Inputs& in) {
  const std::size_t each = checked_length(number_or(in[2], 1));
  const bool by_element = in[1].size() > 1;
  if (by_element && in[1].size() != in[0].size()) throw InputError("rep() needs one count, or one for each value.");
  std::vector<std::size_t> places;
  for (std::size_t k = 0; k < in[0].size(); ++k) {
    places.resize(checked_length(
                      static_cast<double>(places.size() + (by_element ? checked_length(in[1].as_numbers()[k]) : each))),
                  k);
  }
  const double times = by_element ? 1 : std::trunc(number_or(in[1], 1));
  return in[0].pick(places).recycled(checked_length(static_cast<double>(places.size()) * times));
}

Value if_else(const Inputs& in) {
  const std::vector<double>& tests = in[0].as_numbers();
  if (in[1].size() == 0 || in[2].size() == 0) throw InputError("ifelse() needs a test and two values.");
  const Value choices = combine({Value::of({Value::na}, Value::Type::logical), in[1], in[2]});
  std::vector<std::size_t> places(tests.size());
  for (std::size_t k = 0; k < tests.size(); ++k) {
    if (std::isnan(tests[k])) continue;
    places[k] = 1 + (tests[k] != 0 ? k % in[1].size() : in[1].size() + (k % in[2].size()));
  }
  return choices.pick(places);
}

Value missingness(const Inputs& in) {
  Value flags = Value::of({}, Value::Type::logical);
  for (std::size_t k = 0; k < in[0].size(); ++k) flags.numbers.push_back(static_cast<double>(in[0].is_missing(k)));
  return flags;
}

Value true_places(const Inputs& in) {
  Value places = Value::of({});
  for (std::size_t k = 0; k < in[0].size(); ++k) {
    if (in[0].as_numbers()[k] > 0) places.numbers.push_back(static_cast<double>(k + 1));
  }
  return places;
}

Value to_numbers(const Inputs& in) {
  if (!in[0].levels.empty()) return Value::of(level_numbers(in[0], in[0].levels));
  Value numbers = Value::of(in[0].numbers);
  for (const Value::Text& text : in[0].texts)
    numbers.numbers.push_back(parse_number(text.value_or("")).value_or(Value::na));
  return numbers;
}

Value to_integers(const Inputs& in) {
  Value integers = to_numbers(in);
  for (double& number : integers.numbers) number = std::trunc(number);
  return integers;
}

Value to_flags(const Inputs& in) {
  const auto is_set = [](double x, double /*unused*/) { return std::isnan(x) ? x : static_cast<double>(x != 0); };
  return elementwise(in[0], in[0], is_set, Value::Type::logical);
}

Value mark_as_is(const Inputs& in) {
  Value value = in[0];
  value.as_is = true;
  return value;
}

Value with_name(const Inputs& in) {
  Value value = in[0];
  if (in[1].size() == 1) value.name = in[1].text(0).value_or("");
  return value;
}

}  // namespace

std::vector<Function> vector_functions() {
  return {
      {"c", {"..."}, combine},
      {"list", {"..."}, combine},
      {"I", {"x"}, mark_as_is},
      {"seq", {"from", "to", "by"}, make_sequence},
      {"rep", {"x", "times", "each"}, repeat},
      {"length", {"x"}, [](const Inputs& in) { return Value::of({static_cast<double>(in[0].size())}); }},
      {"which", {"x"}, true_places},
      {"ifelse", {"test", "yes", "no"}, if_else},
      {"is.na", {"x"}, missingness},
      {"cbind", {"...", "deparse.level"}, [](const Inputs& in) { return bind_columns({in.begin() + 1, in.end()}); }},
      {"rbind", {"..."}, [](const Inputs& in) { return transpose(bind_columns(in)); }},
      {"matrix", {"data", "nrow", "ncol", "byrow"}, make_matrix},
      {"diag", {"x", "nrow"}, diagonal_matrix},
      {"t", {"x"}, [](const Inputs& in) { return transpose(in[0]); }},
      {"as.matrix", {"x"}, [](const Inputs& in) { return in[0]; }},
      {"as.numeric", {"x"}, to_numbers},
      {"as.integer", {"x"}, to_integers},
      {"as.logical", {"x"}, to_flags},
      {"as.character", {"x"}, [](const Inputs& in) { return combine({Value::of_texts({}), in[0]}); }},
      {"structure", {".Data", "name"}, with_name},
  };
}

}  // namespace ergmpi
