#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi {

/// The number that all of `text` spells, with a decimal point whatever the locale. "Inf" is one; "NaN" is not.
std::optional<double> parse_number(std::string_view text);

/// `text` without case and the accents of Latin letters, coded so that byte order is dictionary order in any locale.
std::string dictionary_key(std::string_view text);

/// The places of `values`, arranged in numerical order if all are numbers, else in dictionary order.
std::vector<std::uint32_t> level_order(std::span<const std::string_view> values);

/// The distinct `values`, in that order.
std::vector<std::string> sorted_levels(std::vector<std::string> values);

}  // namespace ergmpi
