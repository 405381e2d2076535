#pragma once

#include <string>
#include <vector>

#include "drivers/frame/command.hpp"

namespace ergmpi {

/// The command of that name, or an InputError that suggests the nearest.
const Command& find_command(const std::vector<Command>& commands, std::string_view name);

/// Resolves the arguments after the command's name, with the job file that they name and the defaults.
/// Anything unknown, repeated or of the wrong kind is an InputError.
Options parse_options(const Command& command, const std::vector<std::string>& arguments);

}  // namespace ergmpi
