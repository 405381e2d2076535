#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "engine/support/observer.hpp"
#include "engine/support/random.hpp"
#include "io/checkpoint/job_record.hpp"

namespace ergmpi {

class Console;
class Team;

/// What the frame gives a command to run with.
class Session {
 public:
  virtual ~Session() = default;

  virtual Team& team() = 0;
  /// Speaks on standard error, and heeds `--quiet`.
  virtual Observer& observer() = 0;
  /// The same, with what it has said.
  virtual Console& console() = 0;

  /// `--seed`, the checkpoint's, or a fresh one, which the first call announces.
  virtual Seed seed() = 0;
  [[nodiscard]] virtual std::size_t chains() const = 0;

  /// Where to publish the result, by rename, if there is to be one. It is locked, writable and ours to replace.
  [[nodiscard]] virtual std::optional<std::string> out() const = 0;
  /// Once the result is published: removes the checkpoint and the lock, as printing may block or end the process.
  virtual void release_out() = 0;
  /// What the result must record of this job, with the time spent until now.
  [[nodiscard]] virtual JobRecord record() const = 0;
};

}  // namespace ergmpi
