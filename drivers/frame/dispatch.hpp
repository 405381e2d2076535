#pragma once

#include <string>
#include <vector>

#include "drivers/frame/command.hpp"

namespace ergmpi {

class ThreadPool;
class World;

/// Runs the command that the program's arguments name, on the coordinator, and reports whatever it throws.
Status dispatch(const std::vector<std::string>& arguments, World& world, ThreadPool& pool);

/// Prints the std::exception being handled, and gives the status that it stands for.
Status report_current_exception();

}  // namespace ergmpi
