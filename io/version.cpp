#include "io/version.hpp"

#include <fstream>
#include <sys/utsname.h>

namespace ergmpi {

std::string_view program_version() { return ERGMPI_VERSION; }

std::string_view build_description() { return ERGMPI_BUILD; }

std::string cpu_description() {
  utsname system{};
  uname(&system);
  std::string description = system.machine;
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name") || line.starts_with("CPU part")) {
      return description + line.substr(line.find(':') + 1);
    }
  }
  return description;
}

}  // namespace ergmpi
