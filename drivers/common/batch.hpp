#pragma once

#include "drivers/frame/command.hpp"

namespace ergmpi {

OptionGroup batch_options();
/// Whether the options ask for more than one model, or for a model of each of several networks.
bool is_batch(const Options& options);
/// Fits every model to every network, each on one worker. A fit that fails or is refused does not stop the others.
Status run_batch(const Options& options, Session& session);

}  // namespace ergmpi
