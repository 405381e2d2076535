#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace ergmpi {

/// An R vector, matrix or factor.
struct Value {
  enum class Type : std::uint8_t { null, logical, number, text };  ///< mixed types become the later one
  using Text = std::optional<std::string>;                         ///< nothing for NA
  static constexpr double na = std::numeric_limits<double>::quiet_NaN();

  Type type = Type::null;
  std::vector<double> numbers;  ///< if logical or number
  std::vector<Text> texts;      ///< if text

  std::size_t columns = 0;  ///< of a matrix, which is stored by column; 0 for a vector
  std::vector<std::string> column_names;
  std::vector<std::string> levels;  ///< of a factor, in order
  std::string name;                 ///< given by structure(), for the names of statistics
  bool as_is = false;               ///< wrapped in I()

  static Value of(std::vector<double> numbers, Type type = Type::number);
  static Value of_texts(std::vector<Text> texts);

  [[nodiscard]] std::size_t size() const { return type == Type::text ? texts.size() : numbers.size(); }
  [[nodiscard]] bool is_missing(std::size_t index) const;
  /// As R prints the element.
  [[nodiscard]] Text text(std::size_t index) const;
  /// Throws an InputError that quotes an element if it is text.
  [[nodiscard]] const std::vector<double>& as_numbers() const;
  /// Throws an InputError unless it is a single number.
  [[nodiscard]] double as_number() const;

  /// The elements at these places.
  [[nodiscard]] Value pick(const std::vector<std::size_t>& places) const;
  /// Repeated or cut to this length.
  [[nodiscard]] Value recycled(std::size_t length) const;
  /// R's c().
  void append(const Value& other);
};

/// The places, from 0, that R's `x[index]` takes from `length` elements. A place past the end is an InputError.
std::vector<std::size_t> indexed_places(const Value& index, std::size_t length);

/// A length that the user has asked for. Throws an InputError if no vector may be so long.
std::size_t checked_length(double length);

/// A factor's levels; otherwise the distinct elements, in order of value or of the dictionary.
std::vector<std::string> levels_of(const Value& value);

}  // namespace ergmpi
