#pragma once

#include "drivers/frame/command.hpp"
#include "io/checkpoint/fingerprint.hpp"

namespace ergmpi {

/// Of the command and every option that can change its result. It reads the input files.
Fingerprint job_fingerprint(const Command& command, const Options& options);

/// Throws an InputError if --out names one of the user's data files, which not even --overwrite may replace.
void refuse_to_replace_an_input(const Options& options);

}  // namespace ergmpi
