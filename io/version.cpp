#include "io/version.hpp"

namespace ergmpi {

std::string_view program_version() { return ERGMPI_VERSION; }

}  // namespace ergmpi
