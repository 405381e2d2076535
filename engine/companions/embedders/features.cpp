#include "engine/companions/embedders/features.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/network/level_order.hpp"
#include "engine/network/named_columns.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

[[noreturn]] void refuse_cell(const Network& network, const Attribute& attribute, Actor actor, std::string_view fault) {
  const std::string line = attribute.lines.empty() ? "" : fmt::format(", line {}", attribute.lines[actor]);
  throw InputError(fmt::format(
      "{}{}: the feature '{}' of '{}' is {}.", attribute.source, line, attribute.name, network.labels[actor],
      attribute.cells[actor].empty() ? "missing" : fmt::format("'{}', {}", attribute.cells[actor], fault)));
}

bool is_finite_number(const std::string& cell) { return std::isfinite(parse_number(cell).value_or(HUGE_VAL)); }

/// Fills the rows from `first` on that come from one attribute, and returns how many they are.
std::size_t code_attribute(const FeatureCode& code, std::size_t first, const Network& network, Matrix& values) {
  const Attribute& attribute = attribute_named(network, code.attributes[first]);
  const auto count = static_cast<std::size_t>(std::ranges::count(code.attributes, code.attributes[first]));
  const auto levels = std::span(code.levels).subspan(first, count);
  const auto row = static_cast<Eigen::Index>(first);
  for (Actor actor = 0; actor < network.shape.actors; ++actor) {
    const std::string& cell = attribute.cells[actor];
    if (levels.front().empty()) {
      if (!is_finite_number(cell)) refuse_cell(network, attribute, actor, "which is no finite number");
      values(row, actor) = parse_number(cell).value_or(0);
    } else {
      const auto level = std::ranges::find(levels, cell);
      if (level == levels.end()) refuse_cell(network, attribute, actor, "a level that the model has not seen");
      values(row + (level - levels.begin()), actor) = 1;
    }
  }
  return count;
}

Matrix plain_features(const FeatureCode& code, const Network& network, const Graph& graph) {
  Matrix values = Matrix::Zero(std::ssize(code.attributes), network.shape.actors);
  for (std::size_t feature = 0; feature < code.attributes.size();) {
    if (code.attributes[feature] != FeatureCode::degree) {
      feature += code_attribute(code, feature, network, values);
      continue;
    }
    const auto row = static_cast<Eigen::Index>(feature++);
    for (Actor actor = 0; actor < network.shape.actors; ++actor) values(row, actor) = std::log1p(graph.degree(actor));
  }
  return values;
}

/// One empty level for a number.
std::vector<std::string> feature_levels(const Network& network, const Attribute& attribute, bool as_factor) {
  constexpr std::size_t most_levels = 1000;
  if (const auto gap = std::ranges::find(attribute.cells, ""); gap != attribute.cells.end()) {
    refuse_cell(network, attribute, static_cast<Actor>(gap - attribute.cells.begin()), "");
  }
  std::vector<std::string> levels = sorted_levels(attribute.cells);
  if (levels.size() == 1)
    throw InputError(fmt::format("--features: '{}' is the same for every actor.", attribute.name));
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(attribute.cells, is_finite_number));
  if (!as_factor && 2 * numbers > attribute.cells.size()) return {""};
  if (levels.size() > most_levels || levels.size() == attribute.cells.size()) {
    throw InputError(
        fmt::format("--features: '{}' has {} levels for {} actors, so it names them and cannot serve new ones. "
                    "A feature may have up to {} levels.",
                    attribute.name, levels.size(), attribute.cells.size(), most_levels));
  }
  return levels;
}

}  // namespace

Matrix FeatureCode::apply(const Network& network, const Graph& graph) const {
  return as_vector(scales).cwiseInverse().asDiagonal() *
         (plain_features(*this, network, graph).colwise() - as_vector(centres));
}

void FeatureCode::standardise(const Network& network, const Graph& graph, std::span<const Actor> actors) {
  const Matrix values = plain_features(*this, network, graph)(Eigen::indexing::all, actors);
  centres.clear();
  scales.clear();
  for (const auto feature : values.rowwise()) {
    const double centre = centres.emplace_back(feature.mean());
    const double spread = std::sqrt((feature.array() - centre).square().mean());
    scales.push_back(spread > 1e-12 * std::abs(centre) ? spread : 1);
  }
}

FeatureCode choose_features(const Network& network, std::span<const std::string> names) {
  constexpr std::string_view factor = "factor(";
  FeatureCode code;
  for (const std::string& given : names) {
    const bool as_factor = given.starts_with(factor) && given.ends_with(')');
    std::string name = as_factor ? given.substr(factor.size(), given.size() - factor.size() - 1) : given;
    const bool is_degree = given == "degree" && std::ranges::count(network.attributes, name, &Attribute::name) == 0;
    name = is_degree ? FeatureCode::degree : attribute_named(network, name).name;
    if (std::ranges::count(code.attributes, name) > 0)
      throw InputError(fmt::format("--features has '{}' twice.", given));
    for (std::string& level :
         is_degree ? std::vector<std::string>(1) : feature_levels(network, attribute_named(network, name), as_factor)) {
      code.attributes.push_back(name);
      code.levels.push_back(std::move(level));
    }
  }
  return code;
}

}  // namespace ergmpi
