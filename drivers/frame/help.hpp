#pragma once

#include <span>
#include <string>

#include "drivers/frame/command.hpp"

namespace ergmpi {

std::string program_help(std::span<const Command> commands);
std::string command_help(const Command& command);

}  // namespace ergmpi
