#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "drivers/frame/options.hpp"

// Options of the commands that compare models of several sizes.

namespace ergmpi {

/// The ends of `N` or `FROM:TO`, which start at `least` or above.
std::optional<std::pair<std::size_t, std::size_t>> read_range(const Options& options, std::string_view name,
                                                              std::size_t least);

/// The attributes of --cross-tab, each once.
std::vector<std::string> read_cross_tab_names(const Options& options);

}  // namespace ergmpi
