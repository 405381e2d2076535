#pragma once

#include <span>
#include <string_view>

#include "engine/clustering/cross_tab.hpp"
#include "io/text/json.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

/// "Role 1", "Role 2", ...
std::vector<std::string> numbered_names(std::string_view noun, std::size_t count);

/// A row for each level, and a column for each group, which `noun` names.
TextTable cross_tab_table(const CrossTab& counted, std::string_view noun);
/// {attribute: {level: [count]}}
Json cross_tabs_json(std::span<const CrossTab> tables);

}  // namespace ergmpi
