#include "drivers/frame/help.hpp"

#include <fmt/format.h>

#include "drivers/frame/common_options.hpp"
#include "drivers/frame/words.hpp"

namespace ergmpi {
namespace {

/// Two columns, the second wrapped.
std::string help_row(std::string_view left, std::string_view right) {
  constexpr std::size_t indent = 28;
  constexpr std::size_t width = 100;
  std::string done;
  std::string line = fmt::format("  {:{}}", left, indent - 2);
  bool first = true;
  for (const std::string& word : split_words(right, ' ')) {
    if (first ? line.size() > indent : line.size() + word.size() >= width) {
      done += line + '\n';
      line.assign(indent, ' ');
    }
    line += ' ' + word;
    first = false;
  }
  return done + line + '\n';
}

std::string option_row(const Option& option) {
  std::string help(option.help);
  if (!option.fallback.empty()) help += fmt::format(" (default {})", option.fallback);
  return help_row(trim_blanks(fmt::format("--{} {}", option.name, option.placeholder)), help);
}

}  // namespace

std::string program_help(std::span<const Command> commands) {
  std::string text =
      "ergmpi fits and simulates exponential random graph models, on threads or under mpirun or srun.\n\n"
      "Usage: ergmpi COMMAND [OPTIONS]\n"
      "       ergmpi COMMAND --help\n"
      "       ergmpi --version\n\nCommands:\n";
  for (const Command& command : commands) text += fmt::format("  {:11} {}\n", command.name, command.summary);
  return text +
         "\nExit status: 0 done, 2 bad input, 3 no trustworthy estimate, 75 stopped with a checkpoint, 1 anything "
         "else.\n";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("ergmpi {0}: {1}\n\nUsage: ergmpi {0} [OPTIONS]", command.name, command.summary);
  if (command.operand) {
    text += fmt::format(" {}\n{}", command.operand->placeholder,
                        help_row(command.operand->placeholder, command.operand->help));
  } else {
    text += '\n';
  }
  for (const OptionGroup& group : option_groups(command)) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) text += option_row(option);
  }
  return command.example.empty() ? text
                                 : fmt::format("{}\nExample:\n  ergmpi {} {}\n", text, command.name, command.example);
}

}  // namespace ergmpi
