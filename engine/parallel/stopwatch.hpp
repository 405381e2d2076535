#pragma once

#include <chrono>

namespace ergmpi {

/// For scheduling and accounts. Nothing that decides a result may read it.
class Stopwatch {
 public:
  [[nodiscard]] double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace ergmpi
