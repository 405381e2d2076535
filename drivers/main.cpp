#include <csignal>
#include <cstdlib>

#include "drivers/frame/dispatch.hpp"
#include "engine/parallel/serve.hpp"
#include "engine/parallel/stop_signal.hpp"
#include "engine/parallel/thread_pool.hpp"
#include "engine/parallel/world.hpp"

namespace ergmpi {
namespace {

/// Only the first rank has a status to give: launchers pass on any that is not 0.
Status take_part(const Launch& launch, ThreadPool& pool, const std::vector<std::string>& arguments) {
  World world(launch);
  if (world.rank() == 0) return dispatch(arguments, world, pool);
  try {
    serve(world, pool);
  } catch (const std::exception&) {
    world.abort(static_cast<int>(report_current_exception()));
  }
  return Status::done;
}

}  // namespace
}  // namespace ergmpi

int main(int argc, char** argv) {
  using namespace ergmpi;
  std::signal(SIGXFSZ, SIG_IGN);  // a file over its size limit is reported like a full disk
  const Launch launch = detect_launch();
  if (launch.offers_mpi) catch_stop_signals();

  ThreadPool pool;
  Status status = Status::bad_input;
  try {
    status = take_part(launch, pool, {argv + 1, argv + argc});
  } catch (const std::exception&) {
    if (launch.first) status = report_current_exception();  // every process has met the same fault
  }
  if (pool.load() > 0) std::_Exit(static_cast<int>(status));  // rather than wait for tasks that nobody wants
  return static_cast<int>(status);
}
