#include "engine/parallel/routines.hpp"

#include <vector>

namespace ergmpi {
namespace {

/// Constant once `main` has started.
struct RoutineTable {
  std::vector<Routine> routines;
  std::uint64_t names = 0;
};

RoutineTable& routine_table() {
  static RoutineTable table;
  return table;
}

}  // namespace

// The key is the position, since types in the anonymous namespaces of two files can share a name.
RoutineId enter_routine(Routine routine, const std::type_info& type) {
  RoutineTable& table = routine_table();
  table.routines.push_back(routine);
  table.names = checksum(type.name(), table.names);
  return static_cast<RoutineId>(table.routines.size() - 1);
}

const Routine& find_routine(RoutineId id) { return routine_table().routines.at(id); }

std::uint64_t routine_table_checksum() { return routine_table().names; }

}  // namespace ergmpi
