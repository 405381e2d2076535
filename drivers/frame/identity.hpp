#pragma once

#include "drivers/frame/command.hpp"
#include "io/checkpoint/fingerprint.hpp"

namespace ergmpi {

/// Of the command and every option that can change its result. It reads the input files.
Fingerprint job_fingerprint(const Command& command, const Options& options);

}  // namespace ergmpi
