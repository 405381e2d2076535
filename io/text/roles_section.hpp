#pragma once

#include "engine/roles/roles.hpp"
#include "io/text/text_table.hpp"

// The tables of the roles section, which the report shows too.

namespace ergmpi {

TextTable role_count_table(const Roles& found);
TextTable role_table(const Roles& found, const RoleSolution& solution);

}  // namespace ergmpi
