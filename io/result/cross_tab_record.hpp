#pragma once

#include <span>
#include <vector>

#include "engine/clustering/cross_tab.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// Writes `cross_tabs` in that group, with a member for each attribute.
void write_cross_tabs(const Group& group, std::span<const CrossTab> tables);
std::vector<CrossTab> read_cross_tabs(const Group& group, std::size_t groups);

}  // namespace ergmpi
