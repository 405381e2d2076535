#pragma once

#include <algorithm>
#include <utility>

#include "engine/roles/roles.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// Fills one group of /roles/solutions. Each role has `names` coefficients.
void write_role_solution(const Group& group, const RoleSolution& solution, std::size_t names);
/// `found` has all but the solutions.
RoleSolution read_role_solution(const Group& group, const Roles& found);

inline void write_flag_table(const Group& group, const std::string& name, const std::vector<bool>& flags,
                             const Extent& extent) {
  group.write<std::uint8_t>(name, std::vector<std::uint8_t>(flags.begin(), flags.end()), extent);
}

/// Readers index by these without checking, so a file that another program has edited is checked here.
template <class Place>
std::vector<Place> checked_places(const Group& group, std::vector<Place> places, std::size_t end) {
  if (std::ranges::any_of(places, [&](Place place) { return std::cmp_greater_equal(place, end); })) {
    group.refuse("an actor, an ego or a role is out of range");
  }
  return places;
}

}  // namespace ergmpi
