#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/support/observer.hpp"
#include "io/text/json.hpp"

namespace ergmpi {

/// The worst that a result holds.
enum class Verdict : std::uint8_t { sound, no_estimate, refused };

/// Prints a result file, or one fit of a batch, to standard output. Its notes, warnings and diagnoses go to the
/// observer, which may drop those that it has heard already.
Verdict show_result(const std::string& address, bool as_json, Observer& observer);

/// Writes to standard output, and throws if that fails, as on a full disk.
void print_output(std::string_view text);
void print_json(const Json& json);

}  // namespace ergmpi
