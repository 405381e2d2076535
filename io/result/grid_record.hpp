#pragma once

#include <string>
#include <vector>

#include "engine/degeneracy/coefficient_grid.hpp"
#include "engine/support/observer.hpp"
#include "io/result/records.hpp"

namespace ergmpi {

/// What the groups /sweep and /study begin with.
struct GridHeading {
  std::vector<std::string> names;  ///< of the coefficients
  CoefficientGrid grid;
  bool exact = false;
};

void write_grid_heading(const Group& group, const GridHeading& heading);
GridHeading read_grid_heading(const Group& group);

/// A kind of result that is a heading and a table of records, so that it can be made in shards.
struct GridResultKind {
  const char* group;
  RecordLayout (*layout)(const Group& heading);
  /// Adds what follows from the whole table, and warns of what it shows.
  void (*conclude)(const Group& group, Observer& observer);
};

}  // namespace ergmpi
