#pragma once

#include <string_view>

#include "engine/roles/roles.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// Writes /roles, as docs/roles.md lays it out. The spec's model is not written.
void write_roles(const Group& result, const EgoSpec& spec, const Roles& roles);
Roles read_roles(const Group& result);
/// Without its model.
EgoSpec read_ego_spec(const Group& result);

/// "actor", "actor_over_time" or "network".
std::string_view ego_kind_name(EgoKind kind);

}  // namespace ergmpi
