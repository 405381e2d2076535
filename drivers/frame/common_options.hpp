#pragma once

#include <vector>

#include "drivers/frame/command.hpp"

namespace ergmpi {

/// The command's own options, then those that the frame adds to it.
std::vector<OptionGroup> option_groups(const Command& command);

/// Whether the option says how or where a job runs, and so cannot change its result.
bool is_circumstance(std::string_view name);

/// `--wall-time` or `--checkpoint-every` in seconds, from "90", "15m", "2h" or Slurm's "[DAYS-]HOURS:MINUTES:SECONDS"
/// and its shorter forms. Infinite if absent or "UNLIMITED".
double duration_option(const Options& options, std::string_view name);

}  // namespace ergmpi
