#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "drivers/frame/options.hpp"

namespace ergmpi {

class Session;

/// The program's exit status. A command returns one of the first two; the others come from what it throws.
enum class Status : std::uint8_t {
  done = 0,
  no_estimate = 3,
  bad_input = 2,  ///< an InputError
  stopped = 75,   ///< with a checkpoint
  failed = 1,
};

/// When a command writes a result file. Unless it is `never`, the command takes all the job options (`--job`, `--out`,
/// `--seed`, `--threads`, ...) and inherits checkpoints. Every command takes `--json`, `--quiet` and `--help`.
enum class Writes : std::uint8_t { never, when_asked, always };

/// One `ergmpi NAME ...`. Its file defines `Command NAME_command()`, which drivers/all_commands.cpp lists.
struct Command {
  std::string_view name;
  std::string_view summary;  ///< one line
  std::string_view example;  ///< the arguments of a typical call
  Writes writes = Writes::always;
  std::vector<OptionGroup> options;
  /// What bare arguments are, as in `show FILE`. It is read like any other option, by its name.
  std::optional<Option> operand{};  // NOLINT(*-redundant-member-init)
  /// Runs on the coordinator only. A resumed job runs it again from the top.
  Status (*run)(const Options& options, Session& session) = nullptr;
  /// Whether each task is a whole fit on one worker, as in a batch. The default chains, which would be
  /// `team_chains`, then ignore the team's size.
  bool (*farms_whole_fits)(const Options& options, std::size_t team_chains) = nullptr;
};

/// Every command, in the order of `ergmpi --help`.
std::vector<Command> all_commands();

}  // namespace ergmpi
