#include <algorithm>
#include <fmt/format.h>

#include "drivers/frame/command.hpp"
#include "drivers/frame/common_options.hpp"
#include "io/text/show.hpp"

namespace ergmpi {
namespace {

/// The arms of a shell `case` on "COMMAND PREVIOUS-WORD". With no words to offer, the shell completes file names.
std::string completion_arms(const Command& command) {
  std::string arms;
  std::string names;
  for (const OptionGroup& group : option_groups(command)) {
    for (const Option& option : group.options) {
      names += fmt::format("--{} ", option.name);
      if (option.takes != Takes::choice) continue;
      std::string choices(option.placeholder);
      std::replace(choices.begin(), choices.end(), '|', ' ');
      arms += fmt::format("    '{} --{}') words='{}' ;;\n", command.name, option.name, choices);
    }
  }
  return arms + fmt::format("    '{} '*) [[ $2 != -* ]] || words='{}' ;;\n", command.name, names);
}

Status run_completion(const Options& options, Session& /*session*/) {
  std::string arms;
  std::string names;
  for (const Command& command : all_commands()) {
    arms += completion_arms(command);
    names += fmt::format("{} ", command.name);
  }
  if (options.text("shell") == "zsh") print_output("autoload -U +X bashcompinit && bashcompinit\n");
  print_output(fmt::format(R"sh(_ergmpi() {{
  local words=''
  set -- "$1" "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
  case "${{COMP_WORDS[1]}} $3" in
{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _ergmpi ergmpi
)sh",
                           arms, names));
  return Status::done;
}

}  // namespace

Command completion_command() {
  return {.name = "completion",
          .summary = "print a script that completes commands and options in the shell",
          .example = "bash > ~/.local/share/bash-completion/completions/ergmpi",
          .writes = Writes::never,
          .options = {},
          .operand = Option{"shell", Takes::choice, "bash|zsh", "the shell", "bash"},
          .run = run_completion};
}

}  // namespace ergmpi
