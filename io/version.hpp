#pragma once

#include <string_view>

namespace ergmpi {

std::string_view program_version();

}  // namespace ergmpi
