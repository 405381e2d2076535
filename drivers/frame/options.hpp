#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi {

/// What an option's value is. Values are checked against it before a command runs.
enum class Takes : std::uint8_t {
  nothing,  ///< a flag
  text,
  choice,         ///< one of the words in the placeholder, as in "exact|mple"
  whole,          ///< 0, 1, 2, ...; 1e6 is accepted
  count,          ///< 1, 2, 3, ...
  number,         ///< may be negative or infinite
  positive,       ///< finite and above 0
  numbers,        ///< "1,-2.5,-Inf,NA", or R's "c(1, -2.5)"
  input,          ///< a file that is read: relative to the job file that names it, and known to a checkpoint by content
  named_input,    ///< "NAME=FILE", with the file treated as an input
  input_or_text,  ///< an input if there is such a file
  output,         ///< a path that is written: relative to the job file that names it
};

/// One `--name VALUE`, declared as `{"draws", Takes::count, "N", "draws in total over chains", "1000"}`.
struct Option {
  std::string_view name;
  Takes takes = Takes::nothing;
  std::string_view placeholder;
  std::string_view help;
  std::string_view fallback{};  ///< the default value, if there is a fixed one  // NOLINT(*-redundant-member-init)
  bool repeats = false;

  /// The same option, which may be given several times.
  [[nodiscard]] Option repeatable() const { return {name, takes, placeholder, help, fallback, true}; }
};

/// A heading of `--help` and the options under it.
struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

/// The options of one run: the command line's, then the job file's, then the defaults.
/// An option that the command does not declare reads as absent, so commands can share the code that reads a group.
class Options {
 public:
  struct Entry {
    Takes takes = Takes::nothing;
    std::vector<std::string> values;  ///< "true" for a flag
    bool given = true;                ///< rather than a default
  };
  using Entries = std::map<std::string, Entry, std::less<>>;

  explicit Options(Entries entries) : entries_(std::move(entries)) {}

  /// Whether the user gave the option or raised the flag.
  [[nodiscard]] bool has(std::string_view name) const;
  /// The value, or an InputError which says that the option is needed.
  [[nodiscard]] const std::string& required(std::string_view name) const;

  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(std::string_view name) const;
  [[nodiscard]] std::optional<double> number(std::string_view name) const;
  /// Empty if absent; NA becomes NaN.
  [[nodiscard]] std::vector<double> numbers(std::string_view name) const;
  /// Every value of a repeatable option, in order.
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;

  [[nodiscard]] const Entries& entries() const { return entries_; }

 private:
  Entries entries_;
};

/// These read a value, or a part of one, of the option `name`, which an InputError then cites.
std::uint64_t parse_whole(std::string_view name, std::string_view text);
double parse_number(std::string_view name, std::string_view text);
std::vector<double> parse_numbers(std::string_view name, std::string_view text);

/// Throws an InputError unless `value` is what the option takes.
void check_value(const Option& option, std::string_view value);

}  // namespace ergmpi
