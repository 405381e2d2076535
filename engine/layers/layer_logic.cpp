#include "engine/layers/layer_logic.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/evaluate.hpp"
#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {
namespace {

/// Evaluates an expression for every combination of its inputs' ties at once.
class TruthTable {
 public:
  TruthTable(const Expression& logic, const Network& network) : network_(network) {
    constexpr std::size_t most_inputs = 20;
    gather(logic);
    if (layer_.inputs.empty()) {
      throw InputError(
          fmt::format("{} names no layer. Put each layer's number in backticks, as in `1` & `2`.", logic.source));
    }
    if (layer_.inputs.size() > most_inputs) {
      throw InputError(fmt::format("One formula may combine {} layers, not {}.", most_inputs, layer_.inputs.size()));
    }
    for (const double value : compute(logic)) {
      if (std::isnan(value)) throw InputError(fmt::format("{} is undefined for some ties.", logic.source));
      layer_.truth.push_back(value != 0 ? 1 : 0);
    }
    if (layer_.truth[0] != 0) {
      throw InputError(
          fmt::format("{} holds where there is no tie at all. Combine it with a layer, as in a & !b.", logic.source));
    }
  }

  [[nodiscard]] const LogicalLayer& layer() const { return layer_; }

 private:
  [[nodiscard]] std::size_t combinations() const { return std::size_t{1} << layer_.inputs.size(); }

  [[nodiscard]] std::optional<LogicalLayer::Input> input_named(const Expression& part) const {
    if (part.is_call("t")) {
      const auto input = part.operands.size() == 1 ? input_named(without_brackets(part.operands[0])) : std::nullopt;
      if (!input) throw InputError("t() takes one observed layer.");
      return LogicalLayer::Input{input->layer, network_.shape.directed && !input->transposed};
    }
    if (part.kind != Expression::Kind::name && part.kind != Expression::Kind::text) return std::nullopt;
    const std::vector<std::string>& names = network_.parts.names;
    const auto found = std::ranges::find(names, part.name);
    if (found != names.end()) return LogicalLayer::Input{static_cast<std::uint32_t>(found - names.begin()), false};
    const double number = parse_number(part.name).value_or(0);
    if (number >= 1 && number <= static_cast<double>(names.size()) && number == std::trunc(number)) {
      return LogicalLayer::Input{static_cast<std::uint32_t>(number) - 1, false};
    }
    if (constant_named(part.name)) return std::nullopt;
    throw InputError(fmt::format("There is no layer '{}'; {} has {}.{}", part.name, network_.parts.column,
                                 list_names(names), suggest(part.name, names)));
  }

  void gather(const Expression& part) {
    if (const auto input = input_named(part)) {
      if (std::ranges::count(layer_.inputs, *input) == 0) layer_.inputs.push_back(*input);
      return;
    }
    const auto is_allowed = [&](const char* name) { return part.name == name; };
    if (part.kind == Expression::Kind::call &&
        std::ranges::none_of(std::array{"abs", "round", "sign", "xor"}, is_allowed)) {
      throw InputError(fmt::format("Layer logic has abs(), round(), sign(), t() and xor(), but not {}().", part.name));
    }
    for (const Expression& operand : part.operands) gather(operand);
  }

  [[nodiscard]] std::vector<double> compute(const Expression& logic) const {
    const Scope scope{[this](const Expression& part) { return resolve(part); }, combinations()};
    return evaluate(logic, scope).recycled(combinations()).as_numbers();
  }

  [[nodiscard]] std::optional<Value> resolve(const Expression& part) const {
    std::vector<double> values(combinations());
    if (const auto input = input_named(part)) {
      const auto bit = std::ranges::find(layer_.inputs, *input) - layer_.inputs.begin();
      for (std::size_t ties = 0; ties < values.size(); ++ties) values[ties] = static_cast<double>((ties >> bit) & 1);
      return Value::of(std::move(values));
    }
    const bool divides = part.is_operation("/");  // in whole numbers, as ergm.multi does
    if (!divides && (!part.is_call("xor") || part.operands.size() != 2)) return std::nullopt;
    std::ranges::transform(
        compute(part.operands[0]), compute(part.operands[1]), values.begin(),
        [&](double a, double b) { return divides ? std::floor(a / b) : static_cast<double>((a != 0) != (b != 0)); });
    return Value::of(std::move(values));
  }

  const Network& network_;
  LogicalLayer layer_;
};

bool has_weight(const Expression& formula) { return formula.is_operation("~") && formula.operands.size() == 2; }

/// Within an expression, numbers of layers keep their backticks.
Expression with_backticks(Expression part) {
  if (part.kind == Expression::Kind::name && parse_number(part.name) && deparse(part) == part.name) {
    part.name = "`" + part.name + "`";
  }
  for (Expression& operand : part.operands) operand = with_backticks(std::move(operand));
  return part;
}

}  // namespace

bool is_list(const Expression& formulas) { return formulas.is_call("list") || formulas.is_call("c"); }

std::span<const Expression> listed(const Expression& formulas) {
  return is_list(formulas) ? std::span(formulas.operands) : std::span(&formulas, 1);
}

std::vector<LogicalLayer> read_layers(const Expression& formulas, const Network& network) {
  std::vector<LogicalLayer> layers;
  for (const Expression& formula : listed(formulas)) {
    const std::size_t first = layers.size();
    if (right_side(formula).is_name(".")) {
      for (std::uint32_t k = 0; k < network.parts.names.size(); ++k) layers.push_back(LogicalLayer::observed(k));
    } else {
      layers.push_back(TruthTable(right_side(formula), network).layer());
    }
    const double weight = has_weight(formula) ? evaluate(formula.operands[0]).as_number() : 1;
    if (!std::isfinite(weight)) throw InputError("A layer's weight must be finite.");
    for (LogicalLayer& layer : std::span(layers).subspan(first)) layer.weight = weight;
  }
  if (layers.empty()) throw InputError("The list of layers is empty.");
  return layers;
}

std::vector<LogicalLayer> read_unweighted_layers(const Expression& formulas, const Network& network,
                                                 std::string_view argument, std::size_t most) {
  std::vector<LogicalLayer> layers = read_layers(formulas, network);
  if (layers.size() > most) {
    throw InputError(fmt::format("'{}' names {} layers, and takes at most {}.", argument, layers.size(), most));
  }
  if (std::ranges::any_of(listed(formulas), has_weight)) throw InputError("Only L() gives layers weights.");
  return layers;
}

std::string layer_label(const Expression& formula) {
  const Expression& shown = has_weight(formula) ? formula : right_side(formula);
  return deparse_tightly(shown.operands.empty() ? shown : with_backticks(shown));
}

std::string layer_labels(const Expression& formulas) {
  std::string labels;
  for (const Expression& formula : listed(formulas)) labels += (labels.empty() ? "" : ",") + layer_label(formula);
  return labels;
}

}  // namespace ergmpi
