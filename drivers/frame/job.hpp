#pragma once

#include "drivers/frame/command.hpp"

namespace ergmpi {

class ThreadPool;
class World;

/// Runs a command in a session: on the team, with its result file claimed, resuming from a checkpoint and leaving one.
Status run_job(const Command& command, const Options& options, World& world, ThreadPool& pool);

}  // namespace ergmpi
