#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ergmpi {

/// How far a job is that has not published its result, as of its last checkpoint. A running job's stage is current.
struct UnfinishedJob {
  std::string out;
  bool running = false;
  bool has_checkpoint = false;
  std::string command;
  std::string stage;
  double stage_done = 0;
  std::uint64_t tasks = 0;
  double elapsed = 0;
};

/// The job that will write `path`, if that does not exist yet. `path` may also name the checkpoint.
std::optional<UnfinishedJob> find_unfinished_job(const std::string& path);

/// A few lines for a person.
std::string unfinished_text(const UnfinishedJob& job);

}  // namespace ergmpi
