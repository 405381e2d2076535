#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/parallel/bytes.hpp"
#include "engine/parallel/launcher.hpp"

namespace ergmpi {

enum class Topic : std::uint8_t {
  threads,  ///< to a rank: how many it may use
  context,  ///< to a rank: a recipe is about to be broadcast
  drop,     ///< to a rank: a context is no longer needed
  batch,    ///< to a rank: tasks
  result,   ///< to the coordinator
  signal,   ///< to the coordinator: this rank was asked to stop
  goodbye,  ///< the last message in either direction
};

struct Message {
  std::size_t from = 0;
  Topic topic = Topic::goodbye;
  Bytes bytes;
};

/// The processes of a job and the messages between them, of any length and in order. Only the main thread may use it.
class World {
 public:
  /// Starts MPI if the launch offers it. Throws an InputError if the launcher's processes do not find each other.
  explicit World(const Launch& launch = {});
  /// Dismisses the other ranks, or on one of those answers the dismissal, and ends MPI.
  ~World();

  [[nodiscard]] std::size_t rank() const { return rank_; }
  [[nodiscard]] std::size_t size() const { return cores_.size(); }
  /// Each rank's share of the cores in its affinity mask, which unbound ranks on a node have in common. At least 1.
  [[nodiscard]] const std::vector<std::size_t>& cores() const { return cores_; }

  /// Returns at once. The message moves on during later calls of `receive`.
  void send(std::size_t to, Topic topic, Bytes bytes = {});
  /// A message, if one has arrived.
  std::optional<Message> receive();
  /// From rank 0 to all the others, which must call it too.
  void broadcast(Bytes& bytes) const;
  [[nodiscard]] bool sending() const;

  /// Ends every rank at once, for a failure that cannot be reported through the coordinator.
  [[noreturn]] void abort(int status) const;

 private:
  struct Outbox;

  std::size_t rank_ = 0;
  std::vector<std::size_t> cores_;
  std::unique_ptr<Outbox> outbox_;  // absent without MPI
};

/// How long to sleep between looks for a message, since MPI's own waiting spins. A look costs about c = 10 µs, so over
/// a silence of t seconds a pause of √(2ct) makes the least of their cost and the delay together.
double polling_pause(double silent_seconds);

}  // namespace ergmpi
