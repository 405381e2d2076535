#pragma once

#include "drivers/frame/command.hpp"
#include "engine/gof/gof.hpp"
#include "io/result/file.hpp"

namespace ergmpi {

/// A command's result file. The command fills `root()` with its own groups and ends with `publish_and_show`.
class ResultWriter {
 public:
  explicit ResultWriter(Session& session);
  /// Starts with /network and /model.
  ResultWriter(Session& session, const Model& model);

  [[nodiscard]] const Group& root() const { return file_.root(); }
  /// Streams simulated networks to /networks.
  [[nodiscard]] NetworkSink network_sink() const;
  /// Runs goodness of fit and writes /gof, /simulation and /networks.
  void add_gof(const Shared<Model>& model, const GofOptions& options);

  /// Adds the job and its messages, publishes the file, and prints what it reads back. A result that is put
  /// together from others records their `seed`.
  Status publish_and_show(const Options& options, std::optional<std::uint64_t> seed = {});

 private:
  Session& session_;
  NewFile file_;
};

/// Prints a result and returns the status that its command ended with.
Status show_with_status(const std::string& address, const Options& options, Session& session);

}  // namespace ergmpi
