#pragma once

#include <vector>

#include "io/input/read_network.hpp"
#include "io/input/roster.hpp"

namespace ergmpi::input {

/// A matrix or list of pairs that says something more about known actors: a covariate, or which dyads are unobserved.
class DyadFile {
 public:
  /// Only a file that cannot be split into cells is an error now; any other fault waits until the file is used.
  DyadFile(const std::string& path, const NetworkSource& source, Directory& directory, Observer& observer);

  [[nodiscard]] Covariate covariate(const std::string& name, Label level, const Roster& roster);
  /// A list of distances, say, is wrong where it has gaps. Covers all the networks asked for so far.
  void warn_of_gaps(Observer& observer) const;
  /// The pairs of a list, or the cells of a matrix that are not 0.
  [[nodiscard]] std::vector<Dyad> dyads(Label level, const Roster& roster) const;

 private:
  void read_list(Table table, const NetworkSource& source, Directory& directory, Observer& observer);
  void read_full_matrix(const Table& table, const NetworkSource& source, Directory& directory, Observer& observer);
  [[nodiscard]] std::vector<Placed> place(Label level, const Roster& roster) const;

  Relation relation_;
  /// The pairs of each network or, if they hold for all, of each first label: no network scans the others' pairs.
  std::vector<std::vector<std::uint32_t>> groups_;
  std::string fault_;
  bool lists_values_ = false;
  std::uint64_t unlisted_dyads_ = 0;
};

}  // namespace ergmpi::input
