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

/// A line, joined with those that continue it.
struct Statement {
  std::size_t number = 0;
  std::string text;
};

/// Reads a file that may hold formulas: a `#` starts a comment only after a blank and outside quotes, and a statement
/// runs on while a bracket is open or a `+` joins its lines.
std::vector<Statement> read_statements(const std::string& path, const std::string& encoding);

/// Reads an INI file of such statements, which is why Boost's reader does not serve.
std::vector<JobLine> read_job_file(const std::string& path, const std::string& encoding);

}  // namespace ergmpi
