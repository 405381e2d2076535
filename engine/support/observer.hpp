#pragma once

#include <string_view>

namespace ergmpi {

/// How an algorithm speaks while it runs. Called on the coordinator's main thread only; silent unless overridden.
class Observer {
 public:
  virtual ~Observer() = default;

  /// `done` is the finished share of the stage, from 0 to 1.
  virtual void progress(std::string_view /*stage*/, double /*done*/) {}
  virtual void note(std::string_view /*text*/) {}
  /// Something that changes how the result must be read.
  virtual void warn(std::string_view /*text*/) {}
};

}  // namespace ergmpi
