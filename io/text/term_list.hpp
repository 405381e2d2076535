#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/json.hpp"

namespace ergmpi {

struct TermDeclaration;
using TermList = std::array<std::vector<const TermDeclaration*>, 3>;  ///< by `TieKind`

/// The terms with `part` in their name or an alias. If there are none, an InputError suggests the nearest.
TermList terms_matching(std::string_view part);

std::string terms_text(const TermList& terms);
Json terms_json(const TermList& terms);

}  // namespace ergmpi
