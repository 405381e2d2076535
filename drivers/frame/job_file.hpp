#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ergmpi {

/// One `name = value` of a job file.
struct JobLine {
  std::size_t number = 0;
  std::string section;
  std::string name;
  std::optional<std::string> value;  ///< absent for a bare name
};

/// Reads an INI file whose values may be formulas, which is why Boost's reader does not serve: a `#` starts a comment
/// only after a blank and outside quotes, and a value runs on while a bracket is open or a `+` joins its lines.
std::vector<JobLine> read_job_file(const std::string& path);

}  // namespace ergmpi
