#pragma once

namespace ergmpi {

class ThreadPool;
class World;

/// The life of every rank but the first: builds contexts and runs batches until the coordinator says goodbye.
void serve(World& world, ThreadPool& pool);

}  // namespace ergmpi
