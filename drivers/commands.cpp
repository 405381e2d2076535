#include "drivers/frame/command.hpp"

namespace ergmpi {

// Each is defined in the file of its name.

std::vector<Command> all_commands() { return {}; }

}  // namespace ergmpi
