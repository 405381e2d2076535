#pragma once

#include <string>

#include "engine/clustering/cross_tab.hpp"
#include "io/plot/figure.hpp"

namespace ergmpi {

/// A bar for each level, split by the groups, which `noun` names. Empty if there are too many levels to read.
plot::Figure cross_tab_figure(const CrossTab& table, std::string_view noun, std::string axis);

}  // namespace ergmpi
