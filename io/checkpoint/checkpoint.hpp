#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/support/error.hpp"
#include "io/checkpoint/job_record.hpp"

namespace ergmpi {

/// The state of an unfinished job whose result will be OUT. It is the small file OUT.checkpoint, replaced by rename,
/// and says how much of OUT.journal counts. So whenever the job is killed, the two agree.
struct Checkpoint {
  std::string build;
  std::string fingerprint;  ///< with the seed and the chains
  std::uint64_t journal_bytes = 0;
  std::uint64_t tasks = 0;
  std::string stage;
  double stage_done = 0;
  TimeSpent time;

  void serialize(auto& archive) { archive(build, fingerprint, journal_bytes, tasks, stage, stage_done, time); }
};

inline constexpr std::string_view checkpoint_suffix = ".checkpoint";
std::string checkpoint_path(const std::string& out);
std::string journal_path(const std::string& out);

/// Nothing if there is none; an InputError if it is damaged.
std::optional<Checkpoint> read_checkpoint(const std::string& out);
void write_checkpoint(const std::string& out, const Checkpoint& checkpoint);
/// With its journal.
void remove_checkpoint(const std::string& out);

struct CheckpointError : InputError {
  using InputError::InputError;
};

/// Throws the CheckpointError for a checkpoint that cannot be resumed, which `fault`, as in "is damaged".
[[noreturn]] void refuse_checkpoint(const std::string& out, std::string_view fault);

}  // namespace ergmpi
