#pragma once

#include <memory>
#include <optional>
#include <string>

#include "io/checkpoint/checkpoint.hpp"
#include "io/checkpoint/fingerprint.hpp"
#include "io/checkpoint/lock.hpp"

namespace ergmpi {

/// Where a job's result goes, and what is there already.
struct Claim {
  std::string out;
  std::unique_ptr<ResultLock> lock;      ///< absent if `finished`
  std::optional<Checkpoint> checkpoint;  ///< this job's own, and sound
  bool finished = false;                 ///< `out` already holds this job's result
};

/// Claims the file that the user named. Another job's result or checkpoint there is an InputError that names the
/// difference; with `overwrite` it gives way. The job's own checkpoint is kept either way, so that a requeued command
/// line makes progress.
Claim claim_named(const std::string& out, const Fingerprint& job, bool overwrite);

/// Claims, of STEM.h5, STEM-2.h5, ... in the current folder, the one with this job's checkpoint, or else the first that
/// is free, or with `overwrite` the first that no job is using.
Claim claim_default(const std::string& stem, const Fingerprint& job, bool overwrite);

/// Names this program closely enough to tell whether it can replay a journal.
std::string this_build();

}  // namespace ergmpi
