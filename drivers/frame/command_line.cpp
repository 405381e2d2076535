#include "drivers/frame/command_line.hpp"

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <filesystem>
#include <fmt/format.h>

#include "drivers/frame/common_options.hpp"
#include "drivers/frame/job_file.hpp"
#include "drivers/frame/words.hpp"
#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {
namespace {

namespace po = boost::program_options;

std::vector<Option> declared_options(const Command& command) {
  std::vector<Option> options;
  for (const OptionGroup& group : option_groups(command)) {
    options.insert(options.end(), group.options.begin(), group.options.end());
  }
  if (command.operand) options.push_back(*command.operand);
  return options;
}

bool declares(const Command& command, std::string_view name) {
  const std::vector<Option> options = declared_options(command);
  return std::any_of(options.begin(), options.end(), [&](const Option& option) { return option.name == name; });
}

/// Gathers the options of one source, checking each against its declaration.
class Gatherer {
 public:
  explicit Gatherer(const Command& command) : command_(command.name), declared_(declared_options(command)) {}

  [[nodiscard]] const Option& find(std::string_view name) const {
    std::vector<std::string> names;
    for (const Option& option : declared_) {
      if (option.name == name) return option;
    }
    names.reserve(declared_.size());
    for (const Option& option : declared_) names.push_back(fmt::format("--{}", option.name));
    throw InputError(fmt::format("{0} has no option --{1}.{2} 'ergmpi {0} --help' lists its options.", command_, name,
                                 suggest(fmt::format("--{}", name), names)));
  }

  void add(const Option& option, const std::string& value) {
    check_value(option, value);
    Options::Entry& entry = entries[std::string(option.name)];
    entry.takes = option.takes;
    if (option.repeats || entry.values.empty()) {
      entry.values.push_back(value);
    } else if (entry.values.front() != value) {
      throw InputError(fmt::format("--{} is given twice, as '{}' and '{}'.", option.name, entry.values.front(), value));
    }
  }

  Options::Entries entries;

 private:
  std::string_view command_;
  std::vector<Option> declared_;
};

/// With no short options, `--coef -1,2` has only one reading.
std::vector<po::option> tokenise(const Command& command, const std::vector<std::string>& arguments) {
  po::options_description description;
  for (const Option& option : declared_options(command)) {
    description.add_options()(std::string(option.name).c_str(), new po::untyped_value(option.takes == Takes::nothing));
  }
  namespace style = po::command_line_style;
  try {
    return po::command_line_parser(arguments)
        .options(description)
        .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
        .allow_unregistered()
        .run()
        .options;
  } catch (const po::error& error) {
    throw InputError(fmt::format("On the command line, {}.", error.what()));
  }
}

Options::Entries from_arguments(const Command& command, const std::vector<std::string>& arguments) {
  Gatherer gatherer(command);
  for (const po::option& token : tokenise(command, arguments)) {
    const std::string value = token.value.empty() ? "true" : token.value.front();
    if (!token.string_key.empty()) {
      const Option& option = gatherer.find(token.string_key);
      const bool swallowed_next_option = value.starts_with("--") && token.original_tokens.size() > 1;
      gatherer.add(option, swallowed_next_option ? "" : value);
    } else if (value.starts_with('-') && !command.operand) {
      throw InputError(fmt::format("Unexpected '{}': options start with two dashes.", value));
    } else if (command.operand && (command.operand->repeats || !gatherer.entries.contains(command.operand->name))) {
      gatherer.add(*command.operand, value);
    } else {
      throw InputError(fmt::format("Unexpected '{}'. Put quotes around a formula or any value with spaces.", value));
    }
  }
  return std::move(gatherer.entries);
}

std::string relative_to(const std::filesystem::path& folder, Takes takes, const std::string& value) {
  if (value.empty()) return value;
  if (takes == Takes::input || takes == Takes::output) return folder / value;
  if (std::error_code ignored;
      takes == Takes::input_or_text && std::filesystem::exists(file_of(folder / value), ignored))
    return folder / value;
  const std::size_t equals = value.find('=');
  if (takes != Takes::named_input || equals == std::string::npos) return value;
  return fmt::format("{}={}", trim_blanks(value.substr(0, equals)),
                     (folder / trim_blanks(value.substr(equals + 1))).string());
}

bool is_raised(const JobLine& flag) {
  std::string word = flag.value.value_or("true");
  for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (word == "true" || word == "yes" || word == "on" || word == "1" || word.empty()) return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw InputError(fmt::format("{} is true or false, not '{}'.", flag.name, word));
}

/// A section named after a command is for that command alone; any other is a mere heading.
Options::Entries from_job_file(const Command& command, const std::string& path, const std::string& encoding) {
  const std::vector<Command> commands = all_commands();
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  Gatherer gatherer(command);
  for (const JobLine& line : read_job_file(path, encoding)) {
    const auto owns_section = [&](const Command& other) { return other.name == line.section; };
    if (line.section != command.name && std::any_of(commands.begin(), commands.end(), owns_section)) continue;
    try {
      const Option& option = gatherer.find(line.name);
      if (option.name == "job") throw InputError("A job file cannot name another.");
      if (option.takes != Takes::nothing) {
        gatherer.add(option, relative_to(folder, option.takes, line.value.value_or("")));
      } else if (is_raised(line)) {
        gatherer.add(option, "true");
      }
    } catch (const InputError& error) {
      const bool misplaced = !declares(command, line.name) &&
                             std::any_of(commands.begin(), commands.end(),
                                         [&](const Command& other) { return declares(other, line.name); });
      throw InputError(fmt::format("{}, line {}: {}{}", path, line.number, error.what(),
                                   misplaced ? " Put what is for another command under its name, as in [fit]." : ""));
    }
  }
  return std::move(gatherer.entries);
}

/// Options that answer one question. If the command line gives one of a set, the job file's answer is dropped.
void drop_overruled(Options::Entries& from_file, const Options& given) {
  const std::vector<std::vector<std::string>> rivals{{"directed", "undirected", "bipartite"},
                                                     {"edges", "matrix", "dyads", "graphml", "size"},
                                                     {"model", "models"},
                                                     {"no-loglik", "loglik-precision"}};
  for (const std::vector<std::string>& names : rivals) {
    if (std::none_of(names.begin(), names.end(), [&](const std::string& name) { return given.has(name); })) continue;
    for (const std::string& name : names) from_file.erase(name);
  }
}

}  // namespace

const Command& find_command(const std::vector<Command>& commands, std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  if (name.starts_with('-')) {
    throw InputError(fmt::format("A command comes before '{}': one of {}.", name, list_names(names, names.size())));
  }
  throw InputError(fmt::format("There is no command '{}'.{} 'ergmpi --help' lists them.", name, suggest(name, names)));
}

Options parse_options(const Command& command, const std::vector<std::string>& arguments) {
  Options::Entries entries = from_arguments(command, arguments);
  if (const Options given(entries); given.has("job")) {
    Options::Entries from_file =
        from_job_file(command, given.required("job"), given.text("encoding").value_or("UTF-8"));
    drop_overruled(from_file, given);
    entries.merge(from_file);  // keeps what is there
  }
  for (const Option& option : declared_options(command)) {
    if (option.fallback.empty()) continue;
    entries.emplace(option.name, Options::Entry{option.takes, {std::string(option.fallback)}, false});
  }
  return Options(std::move(entries));
}

}  // namespace ergmpi
