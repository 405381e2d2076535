#include "engine/parallel/stop_signal.hpp"

#include <atomic>
#include <csignal>

namespace ergmpi {
namespace {

std::atomic<int> last_stop_signal = 0;  // a handler can reach nothing but a global

}  // namespace

void catch_stop_signals() {
  struct sigaction action{};
  action.sa_handler = pass_on_stop_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGUSR1, SIGTERM, SIGINT}) sigaction(signal, &action, nullptr);
}

int stop_signal() { return last_stop_signal; }

void pass_on_stop_signal(int signal) { last_stop_signal = signal; }

}  // namespace ergmpi
