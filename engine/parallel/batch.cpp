#include "engine/parallel/batch.hpp"

#include <new>
#include <stdexcept>

#include "engine/parallel/stopwatch.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {

Failure Failure::current() {
  try {
    throw;
  } catch (const InputError& error) {
    return {Kind::input, error.what()};
  } catch (const std::bad_alloc&) {
    return {Kind::memory, {}};
  } catch (const std::exception& error) {
    return {Kind::other, error.what()};
  }
}

void Failure::raise() const {
  if (kind == Kind::input) throw InputError(message);
  if (kind == Kind::memory) throw std::bad_alloc();
  throw std::runtime_error(message);
}

BatchResult run_batch(const Batch& batch, const void* context) {
  const Stopwatch watch;
  BatchResult done;
  done.ticket = batch.ticket;
  try {
    const Routine& routine = find_routine(batch.routine);
    for (const Bytes& task : batch.tasks) done.results.push_back(routine.run_task(context, task));
  } catch (const std::exception&) {
    done.failure = Failure::current();
  }
  done.seconds = watch.seconds();
  return done;
}

}  // namespace ergmpi
