#include "engine/formula/value.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <unordered_set>

#include "engine/formula/expression.hpp"
#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

std::vector<std::size_t> flagged_places(const std::vector<double>& flags, std::size_t length) {
  if (flags.size() > std::max<std::size_t>(length, 1)) {
    throw InputError(fmt::format("{} TRUE or FALSE values cannot choose among {}.", flags.size(), length));
  }
  std::vector<std::size_t> places;
  for (std::size_t k = 0; k < length && !flags.empty(); ++k) {
    if (flags[k % flags.size()] != 0) places.push_back(k);
  }
  return places;
}

}  // namespace

Value Value::of(std::vector<double> numbers, Type type) {
  Value value;
  value.type = type;
  value.numbers = std::move(numbers);
  return value;
}

Value Value::of_texts(std::vector<Text> texts) {
  Value value;
  value.type = Type::text;
  value.texts = std::move(texts);
  return value;
}

bool Value::is_missing(std::size_t index) const {
  return type == Type::text ? !texts[index].has_value() : std::isnan(numbers[index]);
}

Value::Text Value::text(std::size_t index) const {
  if (type == Type::text) return texts[index];
  if (is_missing(index)) return std::nullopt;
  if (type == Type::logical) return numbers[index] != 0 ? "TRUE" : "FALSE";
  return format_number(numbers[index]);
}

const std::vector<double>& Value::as_numbers() const {
  if (type != Type::text) return numbers;
  const auto word =
      std::find_if(texts.begin(), texts.end(), [](const Text& text) { return text && !parse_number(*text); });
  if (word == texts.end()) throw InputError("Text is given where a number is needed.");
  throw InputError(fmt::format("'{}' is not a number.", word->value_or("")));
}

double Value::as_number() const {
  if (as_numbers().size() != 1) throw InputError(fmt::format("One number is needed, not {}.", size()));
  if (is_missing(0)) throw InputError("A number is needed, not NA.");
  return numbers[0];
}

Value Value::pick(const std::vector<std::size_t>& places) const {
  Value part;
  part.type = type;
  part.levels = levels;
  for (const std::size_t place : places) {
    type == Type::text ? part.texts.push_back(texts[place]) : part.numbers.push_back(numbers[place]);
  }
  return part;
}

Value Value::recycled(std::size_t length) const {
  if (size() == 0 && length > 0) throw InputError("A value is empty.");
  std::vector<std::size_t> places(length);
  for (std::size_t k = 0; k < length; ++k) places[k] = k % size();
  return pick(places);
}

void Value::append(const Value& other) {
  checked_length(static_cast<double>(size() + other.size()));
  if (other.type == Type::text && type != Type::text) {
    for (std::size_t k = 0; k < numbers.size(); ++k) texts.push_back(text(k));
    numbers.clear();
  }
  type = std::max(type, other.type);
  for (std::size_t k = 0; k < other.size(); ++k) {
    type == Type::text ? texts.push_back(other.text(k)) : numbers.push_back(other.numbers[k]);
  }
}

std::vector<std::size_t> indexed_places(const Value& index, std::size_t length) {
  const std::vector<double>& numbers = index.as_numbers();
  if (std::any_of(numbers.begin(), numbers.end(), [](double number) { return std::isnan(number); })) {
    throw InputError("An index is NA.");
  }
  if (index.type == Value::Type::logical) return flagged_places(numbers, length);

  std::vector<std::size_t> places;
  std::vector<double> kept(length, 1);
  bool excludes = false;
  for (const double number : numbers) {
    const double place = std::trunc(std::abs(number));
    if (number > 0 && place > static_cast<double>(length)) {
      throw InputError(fmt::format("There is no number {} among {}.", format_number(number), length));
    }
    if (number >= 1) places.push_back(static_cast<std::size_t>(place) - 1);
    if (number <= -1 && place <= static_cast<double>(length)) kept[static_cast<std::size_t>(place) - 1] = 0;
    excludes = excludes || number <= -1;
  }
  if (excludes && !places.empty())
    throw InputError("Positive and negative indices are mixed; -(1:2) drops the first two.");
  return excludes && length > 0 ? flagged_places(kept, length) : places;
}

std::size_t checked_length(double length) {
  if (std::isnan(length) || length < 0) throw InputError("A length is negative or NA.");
  if (length > static_cast<double>(max_actors)) {
    throw InputError(fmt::format("{:.0f} values are too many: a vector may have {}, and a model {} statistics.", length,
                                 max_actors, max_statistics));
  }
  return static_cast<std::size_t>(length);
}

std::vector<std::string> levels_of(const Value& value) {
  if (!value.levels.empty()) return value.levels;
  std::vector<std::string> levels;
  if (value.type == Value::Type::text) {
    std::unordered_set<std::string_view> seen;
    for (const Value::Text& text : value.texts) {
      if (text && seen.insert(*text).second) levels.push_back(*text);
    }
    return sorted_levels(std::move(levels));
  }
  Value distinct = Value::of(value.numbers, value.type);
  std::erase_if(distinct.numbers, [](double number) { return std::isnan(number); });
  std::sort(distinct.numbers.begin(), distinct.numbers.end());
  distinct.numbers.erase(std::unique(distinct.numbers.begin(), distinct.numbers.end()), distinct.numbers.end());
  for (std::size_t k = 0; k < distinct.size(); ++k) levels.push_back(distinct.text(k).value_or(""));
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  return levels;
}

}  // namespace ergmpi
