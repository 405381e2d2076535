#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/parallel/bytes.hpp"

namespace ergmpi {

/// Unwinds an algorithm that must stop. It is no std::exception, so code that survives a failed fit lets it pass.
struct Stopped {};

/// The results of a job's tasks, in the order in which they were taken. Tasks are pure and the coordinator is
/// deterministic, so an algorithm that is run again and fed these arrives where it was: that is a checkpoint.
/// A task is known by a checksum of its bytes. An entry without a result marks a task to compute again.
class Journal {
 public:
  virtual ~Journal() = default;

  /// Whether entries of an earlier run remain.
  [[nodiscard]] virtual bool replaying() const = 0;
  /// The next of those. Throws if it belongs to another task.
  virtual std::optional<Bytes> replay(std::uint64_t task) = 0;
  virtual void record(std::uint64_t task, std::optional<std::string_view> result) = 0;

  /// Holds a long task's result that is waiting for its turn, so that one slow task cannot put many others at risk.
  virtual void set_aside(std::uint64_t task, std::string_view result) = 0;
  /// What an earlier run set aside for this task.
  virtual std::optional<Bytes> recall(std::uint64_t task) = 0;

  /// Throws `Stopped` if the job must stop. Called between tasks and while waiting for them.
  virtual void check_stop() = 0;
};

}  // namespace ergmpi
