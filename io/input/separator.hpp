#pragma once

#include <cstdint>
#include <string_view>

namespace ergmpi::input {

/// Only a list of actors can have a single column, so only there may a space or a comma be part of every label.
enum class Columns : std::uint8_t { one_or_more, several };

/// The separator that splits most of the first lines of `text`. Throws an InputError if two do equally well.
char find_separator(std::string_view text, std::string_view source, Columns columns);

}  // namespace ergmpi::input
