#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/support/observer.hpp"
#include "io/input/directory.hpp"
#include "io/input/relation.hpp"
#include "io/input/sheet.hpp"

namespace ergmpi::input {

/// A table with a row for each pair: ties, dyads, a covariate or unobserved dyads.
class PairList {
 public:
  /// Without `header`, the first row must show whether it is one.
  PairList(Table table, std::optional<bool> header, const Directory& directory, Observer& observer);

  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  /// The row of the sheet behind each pair.
  [[nodiscard]] const std::vector<std::uint32_t>& rows() const { return rows_; }
  /// The named columns other than the ends.
  [[nodiscard]] std::vector<std::size_t> other_columns() const;
  /// The one of them that `option` names.
  [[nodiscard]] std::size_t require(std::string_view name, std::string_view option) const;

  /// The pairs, as yet without values or levels.
  [[nodiscard]] Relation relation(Directory& directory) const;
  [[nodiscard]] PairValues values(std::size_t column) const;
  [[nodiscard]] std::vector<Label> levels(std::size_t column, Labels& known) const;

 private:
  Sheet sheet_;
  std::array<std::size_t, 2> ends_;
  std::vector<std::uint32_t> rows_;
};

/// The network to which a row belongs.
Label level_of(const Sheet& sheet, std::size_t row, std::size_t column, const NumberStyle& style, Labels& known);

}  // namespace ergmpi::input
