#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace ergmpi {

/// Where a job's time went, in seconds, summed over the runs that it took.
struct TimeSpent {
  double elapsed = 0;
  double computing = 0;     ///< in tasks, summed over workers
  double waiting = 0;       ///< for a task, summed over workers
  double coordinating = 0;  ///< the serial share: reading the inputs, and the algorithm's steps between tasks
  double writing = 0;       ///< checkpoints and the result

  void serialize(auto& archive) { archive(elapsed, computing, waiting, coordinating, writing); }
};

/// What a result file says of the job that made it.
struct JobRecord {
  struct Setting {
    std::string name;
    std::vector<std::string> values;  ///< several only for a repeatable option; "true" for a flag
  };

  std::string command;
  std::uint64_t seed = 0;
  std::size_t chains = 0;
  std::size_t ranks = 1;
  std::size_t threads = 1;       ///< on the first rank
  std::vector<Setting> options;  ///< every option as resolved, for /job
  std::string fingerprint;       ///< lines of text, which a rerun reads back to know its own result
  TimeSpent time;
};

}  // namespace ergmpi
