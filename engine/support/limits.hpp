#pragma once

#include <cstddef>
#include <string_view>

namespace ergmpi {

inline constexpr std::size_t max_actors = 10'000'000;
inline constexpr std::size_t max_statistics = 20'000;
inline constexpr std::size_t max_formula_depth = 64;
inline constexpr std::size_t max_grid_points = 10'000'000;

/// The bytes that this process may use: the least of the machine's memory, its own limits and its cgroup's.
double usable_memory();

/// Throws an InputError with both figures if `what` needs more than `usable_memory()`.
void require_memory(double bytes, std::string_view what);

}  // namespace ergmpi
