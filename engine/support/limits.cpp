#include "engine/support/limits.hpp"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <limits>
#include <string>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

/// Slurm caps a job's memory through its cgroup or one of that cgroup's ancestors.
double cgroup_limit() {
  double least = std::numeric_limits<double>::infinity();
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const bool version_1 = line.find(":memory:") != std::string::npos;
    if (!version_1 && !line.starts_with("0::")) continue;
    const std::filesystem::path root = version_1 ? "/sys/fs/cgroup/memory" : "/sys/fs/cgroup";
    for (auto group = std::filesystem::path(line.substr(line.rfind(':') + 1)).relative_path();;
         group = group.parent_path()) {
      std::ifstream file(root / group / (version_1 ? "memory.limit_in_bytes" : "memory.max"));
      if (double bytes = 0; file >> bytes) least = std::min(least, bytes);
      if (group.empty()) break;
    }
  }
  return least;
}

}  // namespace

double usable_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  return std::min(bytes, cgroup_limit());
}

void require_memory(double bytes, std::string_view what) {
  constexpr double always_available = 16e6;  // spares small jobs the look-up
  if (bytes <= always_available) return;
  if (const double usable = usable_memory(); bytes > usable) {
    throw InputError(fmt::format("{} would need about {:.3g} GB of memory, and this process may use {:.3g} GB.", what,
                                 bytes / 1e9, usable / 1e9));
  }
}

}  // namespace ergmpi
