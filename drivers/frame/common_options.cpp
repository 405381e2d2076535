#include "drivers/frame/common_options.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <limits>

#include "drivers/frame/words.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

OptionGroup job_group(Writes writes) {
  return {
      "Job",
      {{"job", Takes::text, "FILE", "these options as an INI file, with paths relative to it"},
       {"out", Takes::output, "FILE.h5",
        writes == Writes::always ? "the result file; by default the first free one of COMMAND.h5, COMMAND-2.h5, ..."
                                 : "also write a result file"},
       {"overwrite", Takes::nothing, "", "replace a finished result, or another job's checkpoint"},
       {"seed", Takes::whole, "N", "by default a fresh one, which is printed and stored"},
       {"threads", Takes::count, "N", "for each rank; by default the cores that it may use"},
       {"chains", Takes::count, "N", "by default the smallest multiple of the workers that is at least 4"},
       {"wall-time", Takes::text, "TIME", "stop with a checkpoint before this: seconds, 90m, or Slurm's 1-12:00:00"},
       {"checkpoint-every", Takes::text, "TIME", "the time between checkpoints", "300"}}};
}

OptionGroup printing_group() {
  return {"Printing",
          {{"json", Takes::nothing, "", "print the result as JSON"},
           {"quiet", Takes::nothing, "", "print no progress or notes"},
           {"help", Takes::nothing, "", "print this text"}}};
}

constexpr std::array<double, 4> seconds_in{86400, 3600, 60, 1};  // a day, an hour, a minute, a second

/// After days the fields start at hours; without days they end at seconds. Negative if there are too many.
double slurm_seconds(std::string_view name, std::string text) {
  const std::size_t dash = text.find('-');
  if (dash != std::string::npos) text[dash] = ':';
  const std::vector<std::string> fields = split_words(text, ':');
  if (fields.size() > (dash != std::string::npos ? 4 : 3)) return -1;
  std::size_t unit = dash != std::string::npos ? 0 : seconds_in.size() - fields.size();
  double seconds = 0;
  for (const std::string& field : fields) seconds += static_cast<double>(parse_whole(name, field)) * seconds_in[unit++];
  return seconds;
}

double to_seconds(std::string_view name, const std::string& text) {
  if (const std::size_t unit = std::string_view("dhms").find(text.back()); unit != std::string_view::npos) {
    return parse_number(name, text.substr(0, text.size() - 1)) * seconds_in[unit];
  }
  const bool slurm = text.find_first_of(":-") != std::string::npos && text.find('e') == std::string::npos;
  return slurm ? slurm_seconds(name, text) : parse_number(name, text);
}

}  // namespace

std::vector<OptionGroup> option_groups(const Command& command) {
  std::vector<OptionGroup> groups = command.options;
  if (command.writes != Writes::never) groups.push_back(job_group(command.writes));
  groups.push_back(printing_group());
  return groups;
}

bool is_circumstance(std::string_view name) {
  constexpr std::array names{"job",  "out",   "overwrite", "threads", "wall-time", "checkpoint-every",
                             "json", "quiet", "dry-run"};
  return std::find(names.begin(), names.end(), name) != names.end();
}

double duration_option(const Options& options, std::string_view name) {
  const std::optional<std::string> text = options.text(name);
  if (!text || *text == "UNLIMITED") return std::numeric_limits<double>::infinity();
  const std::string refusal = fmt::format(
      "--{} takes a time above 0, such as 600 (seconds), 90m, 2:00:00 or 1-12:00:00, not '{}'.", name, *text);
  try {
    if (const double seconds = to_seconds(name, *text); seconds > 0 || (seconds == 0 && name != "wall-time"))
      return seconds;
  } catch (const InputError&) {
    throw InputError(refusal);
  }
  throw InputError(refusal);
}

}  // namespace ergmpi
