#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/functions.hpp"
#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

using Inputs = Function::Inputs;

double number_or(const Value& value, double fallback) { return value.size() == 0 ? fallback : value.as_number(); }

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

std::vector<std::string> printed(const Value& value) {
  std::vector<std::string> texts;
  for (std::size_t k = 0; k < value.size(); ++k) texts.push_back(value.text(k).value_or("NA"));
  return texts;
}

/// `numbers` are places among the labels, from 1.
Value factor_of(const std::vector<double>& numbers, std::vector<std::string> labels) {
  Value factor = Value::of_texts({});
  for (const double number : numbers) {
    factor.texts.push_back(std::isnan(number) ? Value::Text{} : labels[static_cast<std::size_t>(number) - 1]);
  }
  factor.levels = std::move(labels);
  return factor;
}

std::vector<std::string> labels_or(const Value& given, std::vector<std::string> fallback) {
  if (given.size() == 0) return fallback;
  if (given.size() != fallback.size()) throw InputError(fmt::format("{} labels are needed.", fallback.size()));
  return printed(given);
}

Value make_factor(const Inputs& in) {
  const std::vector<std::string> levels = in[1].size() > 0 ? printed(in[1]) : levels_of(in[0]);
  return factor_of(level_numbers(in[0], levels), labels_or(in[2], levels));
}

Value move_level_first(const Inputs& in) {
  std::vector<std::string> levels = levels_of(in[0]);
  const std::string first = in[1].size() == 1 ? printed(in[1])[0] : "";
  const auto found = std::find(levels.begin(), levels.end(), first);
  if (found == levels.end()) throw InputError(fmt::format("relevel() finds no level '{}'.", first));
  std::rotate(levels.begin(), found, found + 1);
  return factor_of(level_numbers(in[0], levels), levels);
}

Value cut_at_breaks(const Inputs& in) {
  std::vector<double> breaks = in[1].as_numbers();
  std::erase_if(breaks, [](double number) { return std::isnan(number); });
  if (breaks.size() < 2) throw InputError("cut() needs its breaks listed here.");
  std::sort(breaks.begin(), breaks.end());
  const auto shown = [](double x) {
    return std::isinf(x) ? fmt::format("{:>4}", format_number(x)) : fmt::format("{:.3g}", x);
  };
  std::vector<std::string> labels;
  for (std::size_t k = 1; k < breaks.size(); ++k)
    labels.push_back("(" + shown(breaks[k - 1]) + "," + shown(breaks[k]) + "]");
  std::vector<double> numbers = in[0].as_numbers();
  for (double& x : numbers) {
    const bool inside = x > breaks.front() && x <= breaks.back();
    x = inside ? static_cast<double>(std::lower_bound(breaks.begin(), breaks.end(), x) - breaks.begin()) : Value::na;
  }
  return factor_of(numbers, labels_or(in[2], labels));
}

Value mark_as_is(const Inputs& in) {
  Value value = in[0];
  value.as_is = true;
  return value;
}

Value paste_with_separator(const Inputs& in) {
  return paste({in.begin() + 1, in.end()}, in[0].size() == 0 ? " " : printed(in[0])[0]);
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
      {"cbind", {"..."}, bind_columns},
      {"rbind", {"..."}, [](const Inputs& in) { return transpose(bind_columns(in)); }},
      {"matrix", {"data", "nrow", "ncol", "byrow"}, make_matrix},
      {"diag", {"x", "nrow"}, diagonal_matrix},
      {"t", {"x"}, [](const Inputs& in) { return transpose(in[0]); }},
      {"as.matrix", {"x"}, [](const Inputs& in) { return in[0]; }},
      {"as.numeric", {"x"}, to_numbers},
      {"as.integer", {"x"}, to_integers},
      {"as.logical", {"x"}, to_flags},
      {"as.character", {"x"}, [](const Inputs& in) { return combine({Value::of_texts({}), in[0]}); }},
      {"as.factor", {"x"}, [](const Inputs& in) { return make_factor({in[0], {}, {}}); }},
      {"factor", {"x", "levels", "labels"}, make_factor},
      {"relevel", {"x", "ref"}, move_level_first},
      {"cut", {"x", "breaks", "labels"}, cut_at_breaks},
      {"paste", {"...", "sep"}, paste_with_separator},
      {"paste0", {"..."}, [](const Inputs& in) { return paste(in, ""); }},
  };
}

}  // namespace ergmpi
