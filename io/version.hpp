#pragma once

#include <string>
#include <string_view>

namespace ergmpi {

std::string_view program_version();

// One seed gives the same bits wherever both of these agree.

/// The compiler, the build type and the version of Eigen.
std::string_view build_description();
/// The processor's architecture and model.
std::string cpu_description();

}  // namespace ergmpi
