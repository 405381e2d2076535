#pragma once

#include "drivers/frame/command.hpp"

namespace ergmpi {

OptionGroup batch_options();
/// Whether the options ask for more than one model, or for a model of each of several networks.
bool is_batch(const Options& options);
/// Whether it is a batch with too many fits for each to have that many chains and the whole team in its turn.
bool is_farmed_batch(const Options& options, std::size_t chains);
/// Fits every model to every network. A fit that fails or is refused does not stop the others.
Status run_batch(const Options& options, Session& session);

}  // namespace ergmpi
