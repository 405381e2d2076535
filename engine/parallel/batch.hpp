#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/parallel/routines.hpp"

namespace ergmpi {

/// An exception in a form that can travel.
struct Failure {
  enum class Kind : std::uint8_t { input, memory, other };

  Kind kind = Kind::other;
  std::string message;

  /// Of the exception being handled.
  static Failure current();
  [[noreturn]] void raise() const;

  void serialize(auto& archive) { archive(kind, message); }
};

/// Consecutive tasks of one farm, which one thread runs. Long tasks travel alone.
struct Batch {
  std::uint64_t ticket = 0;
  RoutineId routine = 0;
  std::uint64_t context = 0;
  std::vector<Bytes> tasks;

  void serialize(auto& archive) { archive(ticket, routine, context, tasks); }
};

struct BatchResult {
  std::uint64_t ticket = 0;
  std::vector<Bytes> results;
  std::optional<Failure> failure;  ///< of the task after the last result, which ended the batch
  double seconds = 0;

  void serialize(auto& archive) { archive(ticket, results, failure, seconds); }
};

BatchResult run_batch(const Batch& batch, const void* context);

}  // namespace ergmpi
