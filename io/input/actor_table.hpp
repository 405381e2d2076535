#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/network/network.hpp"
#include "engine/support/observer.hpp"
#include "io/input/directory.hpp"
#include "io/input/sheet.hpp"

namespace ergmpi::input {

/// The table that says who exists, with the actors' attributes.
class ActorTable {
 public:
  /// Enters the actors in `directory` and closes it. Some labels from the ties settle whether row names are labels.
  /// The table need not have the column `level_name`.
  ActorTable(Table table, std::string_view level_name, bool bipartite, const Labels& labels_in_ties,
             Directory& directory, Observer& observer);

  [[nodiscard]] const Sheet& sheet() const { return sheet_; }
  /// One for each row.
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  /// Each row's network; empty if the rows hold for all.
  [[nodiscard]] const std::vector<Label>& levels() const { return levels_; }
  [[nodiscard]] bool has_modes() const { return has_modes_; }
  [[nodiscard]] std::vector<Attribute> attributes(std::span<const Member> members) const;

 private:
  void read_modes(std::size_t column, Observer& observer);

  Sheet sheet_;
  std::size_t label_column_;
  std::vector<Member> members_;
  std::vector<Label> levels_;
  std::vector<NumberStyle> styles_;  ///< by column
  bool has_modes_ = false;
};

}  // namespace ergmpi::input
