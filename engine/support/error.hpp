#pragma once

#include <stdexcept>

namespace ergmpi {

/// The user's files, formula or options are at fault. The message names the cause and the remedy.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace ergmpi
