#include "drivers/common/search_options.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/error.hpp"

namespace ergmpi {

std::optional<std::pair<std::size_t, std::size_t>> read_range(const Options& options, std::string_view name,
                                                              std::size_t least) {
  const std::optional<std::string> text = options.text(name);
  if (!text) return std::nullopt;
  const std::size_t colon = text->find(':');
  const std::size_t from = parse_whole(name, text->substr(0, colon));
  const std::size_t to = colon == std::string::npos ? from : parse_whole(name, text->substr(colon + 1));
  if (from >= least && from <= to) return std::pair(from, to);
  throw InputError(
      fmt::format("--{} takes a number from {} up, or a rising range such as 1:6, not '{}'.", name, least, *text));
}

std::vector<std::string> read_cross_tab_names(const Options& options) {
  std::vector<std::string> names;
  for (const std::string& name : options.all("cross-tab")) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

}  // namespace ergmpi
