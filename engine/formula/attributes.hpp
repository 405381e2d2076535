#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/formula/expression.hpp"
#include "engine/formula/value.hpp"
#include "engine/network/network.hpp"

// An attribute argument is a column's name in quotes, several in c(), or an expression of columns after a ~.

namespace ergmpi {

/// Whose attribute is read. Other actors' cells may hold anything.
enum class Mode : std::uint8_t { both, first, second };

struct ActorRange {
  Actor begin;
  Actor end;

  [[nodiscard]] Actor size() const { return end - begin; }
  [[nodiscard]] bool contains(Actor actor) const { return actor >= begin && actor < end; }
};

/// All actors in a one-mode network.
ActorRange actors_of(const Shape& shape, Mode mode);

/// A categorical attribute.
struct Factor {
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  std::string name;
  std::vector<std::string> levels;
  std::vector<std::uint32_t> codes;  ///< each actor's place in `levels`, or `none`

  /// How many actors each level has.
  [[nodiscard]] std::vector<std::size_t> sizes() const;
  /// With only the levels at these places, in this order.
  [[nodiscard]] Factor keeping(const std::vector<std::size_t>& places) const;
};

/// A quantitative attribute.
struct Measure {
  std::string name;
  std::vector<double> values;  ///< finite; 0 for an actor that is not read
};

// These throw an InputError that names file, line and actors if a value that is read is missing or unsuitable.

Factor read_factor(const Expression& attribute, const Network& network, Mode mode = Mode::both);
/// One for each column, if the attribute has several.
std::vector<Measure> read_measures(const Expression& attribute, const Network& network, Mode mode = Mode::both);
Measure read_measure(const Expression& attribute, const Network& network, Mode mode = Mode::both);

/// The actors that an expression of columns picks, by TRUE and FALSE or by number, in rising order.
std::vector<Actor> select_actors(const Expression& condition, const Network& network, Mode mode = Mode::both);

}  // namespace ergmpi
