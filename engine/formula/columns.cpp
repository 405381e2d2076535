#include "engine/formula/columns.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/evaluate.hpp"
#include "engine/network/level_order.hpp"
#include "engine/network/named_columns.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

std::optional<double> parse_flag(const std::string& cell) {
  if (cell == "TRUE" || cell == "True" || cell == "true" || cell == "T") return 1;
  if (cell == "FALSE" || cell == "False" || cell == "false" || cell == "F") return 0;
  return std::nullopt;
}

std::optional<Value> parse_cells(const std::vector<std::string>& cells, ActorRange read, Value::Type type) {
  Value value = Value::of(std::vector<double>(cells.size()), type);
  for (Actor actor = 0; actor < cells.size(); ++actor) {
    const std::optional<double> number =
        type == Value::Type::logical ? parse_flag(cells[actor]) : parse_number(cells[actor]);
    if (!number && !cells[actor].empty() && read.contains(actor)) return std::nullopt;
    value.numbers[actor] = number.value_or(Value::na);
  }
  return value;
}

Value typed_column(const std::vector<std::string>& cells, ActorRange read) {
  if (std::optional<Value> numbers = parse_cells(cells, read, Value::Type::number)) return std::move(*numbers);
  // A column of nothing but F is more likely a sex than a flag.
  const bool only_f = std::all_of(cells.begin() + read.begin, cells.begin() + read.end,
                                  [](const std::string& cell) { return cell.empty() || cell == "F"; });
  if (std::optional<Value> flags = parse_cells(cells, read, Value::Type::logical); flags && !only_f)
    return std::move(*flags);
  Value texts = Value::of_texts({});
  for (const std::string& cell : cells) texts.texts.push_back(cell.empty() ? Value::Text{} : cell);
  return texts;
}

}  // namespace

const Attribute* ColumnReader::find(const std::string& name) const {
  const auto found = std::find_if(network_.attributes.begin(), network_.attributes.end(),
                                  [&](const Attribute& attribute) { return attribute.name == name; });
  return found == network_.attributes.end() ? nullptr : &*found;
}

Value ColumnReader::column(const std::string& name) {
  if (name == "vertex.names" && find(name) == nullptr) {
    return Value::of_texts({network_.labels.begin(), network_.labels.end()});
  }
  used_.push_back(&attribute_named(network_, name));
  return typed_column(used_.back()->cells, read_);
}

Value ColumnReader::compute(const Expression& expression) {
  const auto columns = [this](const Expression& part) -> std::optional<Value> {
    if (part.is_call("network.size")) return Value::of({static_cast<double>(network_.shape.actors)});
    if ((part.is_operation("%v%") || part.is_call("get.vertex.attribute")) && part.operands.size() == 2) {
      return column(part.operands[1].name);
    }
    if (part.kind != Expression::Kind::name || (find(part.name) == nullptr && constant_named(part.name))) return {};
    return column(part.name);
  };
  return evaluate(expression, {columns, network_.shape.actors});
}

std::string ColumnReader::locate(Actor actor, const Attribute* attribute) const {
  std::string label = actor < network_.labels.size() ? network_.labels[actor] : fmt::format("actor {}", actor + 1);
  if (attribute == nullptr || attribute->source.empty()) return label;
  if (attribute->lines.empty() || attribute->lines[actor] == 0) return fmt::format("{} ({})", label, attribute->source);
  return fmt::format("{} ({}, line {})", label, attribute->source, attribute->lines[actor]);
}

void ColumnReader::require_complete(const Value& value, const std::string& name) const {
  std::vector<std::string> places;
  const Attribute* blank = nullptr;
  for (std::size_t k = 0; k < value.size(); ++k) {
    const auto actor = static_cast<Actor>(k % network_.shape.actors);
    if (!read_.contains(actor) || !value.is_missing(k)) continue;
    const auto cause =
        std::find_if(used_.begin(), used_.end(), [&](const Attribute* used) { return used->cells[actor].empty(); });
    if (cause != used_.end()) blank = *cause;
    places.push_back(locate(actor, cause != used_.end() ? *cause : nullptr));
  }
  if (places.empty()) return;
  if (blank == nullptr) throw InputError(fmt::format("'{}' is undefined for {}.", name, list_names(places)));
  throw InputError(fmt::format("The column '{}' has no value for {}. Fill it in, or leave those actors out.",
                               blank->name, list_names(places)));
}

void ColumnReader::blame_word() const {
  for (const Attribute* attribute : used_) {
    for (Actor actor = read_.begin; actor < read_.end; ++actor) {
      const std::string& cell = attribute->cells[actor];
      if (cell.empty() || parse_number(cell)) continue;
      throw InputError(fmt::format("The column '{}' must hold numbers, but has '{}' for {}.", attribute->name, cell,
                                   locate(actor, attribute)));
    }
  }
}

void ColumnReader::require_finite(const Value& value, const std::string& name) const {
  if (value.type == Value::Type::text) blame_word();
  const std::vector<double>& numbers = value.as_numbers();
  require_complete(value, name);
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    const auto actor = static_cast<Actor>(k % network_.shape.actors);
    if (!read_.contains(actor) || std::isfinite(numbers[k])) continue;
    throw InputError(fmt::format("'{}' is {} for {}.", name, format_number(numbers[k]),
                                 locate(actor, used_.empty() ? nullptr : used_[0])));
  }
}

}  // namespace ergmpi
