#pragma once

#include <string_view>

// The names that people and programs give their columns. Letter case never matters here.
namespace ergmpi::input {

bool same_name(std::string_view a, std::string_view b);

/// Whether `name` is among the space-separated `words`.
bool is_one_of(std::string_view name, std::string_view words);

/// Empty, or what pandas and readr call a column that had no name.
bool is_unnamed(std::string_view name);

/// Such as "id" or "name".
bool names_actors(std::string_view name);

/// Such as "from" and "to", in that order.
bool names_tail_and_head(std::string_view first, std::string_view second);

/// Those in either order, or such as "node1" and "node2".
bool names_ends(std::string_view a, std::string_view b);

}  // namespace ergmpi::input
