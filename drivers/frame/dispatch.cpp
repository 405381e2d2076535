#include "drivers/frame/dispatch.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <system_error>

#include "drivers/frame/command_line.hpp"
#include "drivers/frame/help.hpp"
#include "drivers/frame/job.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "io/text/console.hpp"
#include "io/version.hpp"

namespace ergmpi {
namespace {

bool asks_for_help(const std::string& argument) { return argument == "--help" || argument == "-h"; }

Status obey_arguments(const std::vector<std::string>& arguments, World& world, ThreadPool& pool) {
  const std::vector<Command> commands = all_commands();
  if (arguments.empty()) {
    fmt::print(stderr, "{}", program_help(commands));
    return Status::bad_input;
  }
  const std::string& first = arguments.front();
  if (first == "--version") {
    fmt::print("ergmpi {}\n", program_version());
  } else if (asks_for_help(first) || first == "help") {
    fmt::print("{}",
               arguments.size() > 1 ? command_help(find_command(commands, arguments[1])) : program_help(commands));
  } else if (const Command& command = find_command(commands, first);
             std::any_of(arguments.begin(), arguments.end(), asks_for_help)) {
    fmt::print("{}", command_help(command));
  } else {
    return run_job(command, parse_options(command, {arguments.begin() + 1, arguments.end()}), world, pool);
  }
  return Status::done;
}

}  // namespace

Status dispatch(const std::vector<std::string>& arguments, World& world, ThreadPool& pool) {
  try {
    const Status status = obey_arguments(arguments, world, pool);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "Cannot write to standard output");
    }
    return status;
  } catch (const std::exception&) {
    std::fflush(stdout);
    return report_current_exception();
  }
}

Status report_current_exception() {
  Console console;
  try {
    throw;
  } catch (const InputError& error) {
    console.error(error.what());
    return Status::bad_input;
  } catch (const std::bad_alloc&) {
    console.error(
        fmt::format("The job needs more memory than the {:.3g} GB that this process may use. Ask for more, or use "
                    "fewer --threads, --chains or --draws.",
                    usable_memory() / 1e9));
    return Status::bad_input;  // as if an estimate had foreseen it
  } catch (const std::exception& error) {
    console.error(error.what());
  }
  return Status::failed;
}

}  // namespace ergmpi
