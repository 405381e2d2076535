#pragma once

#include <optional>
#include <span>
#include <vector>

#include "io/input/pair_list.hpp"
#include "io/input/read_network.hpp"
#include "io/input/reading_report.hpp"
#include "io/input/roster.hpp"

namespace ergmpi::input {

/// The file that holds the ties: a list of them, a table of dyads or a matrix.
class TieFile {
 public:
  /// No ties at all.
  TieFile() = default;
  TieFile(Table table, const NetworkSource& source, Directory& directory, Observer& observer);

  [[nodiscard]] const Relation& relation() const { return relation_; }

  /// Gives the network the ties, unobserved dyads, covariates and attributes that the `chosen` pairs hold.
  void fill(Network& network, std::span<const std::uint32_t> chosen, const Roster& roster, SetAside& set_aside) const;

 private:
  void read_list(PairList list, const NetworkSource& source, Directory& directory, Observer& observer);
  void check_ends(std::uint32_t pair, const Roster& roster, SetAside& set_aside) const;

  Relation relation_;
  std::optional<PairValues> states_;    ///< 1 or the value, 0 or NaN; if there are none, every pair is a tie
  std::optional<PairList> dyad_table_;  ///< kept for its actor attributes
  std::vector<std::size_t> attribute_columns_;
  std::vector<NumberStyle> attribute_styles_;
};

}  // namespace ergmpi::input
