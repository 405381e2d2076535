#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace ergmpi {

/// What gets a role.
enum class EgoKind : std::uint8_t {
  actor,            ///< an actor, by its ego network
  actor_over_time,  ///< an actor, by its ego networks in all waves
  network           ///< a given network, as it is
};

/// All that a rank needs to cut out ego networks: `team.share<EgoNetworks>(spec)`.
struct EgoSpec {
  ModelSpec model;  ///< its network holds all the waves or given networks, side by side
  EgoKind kind = EgoKind::actor;
  std::vector<std::string> network_names;  ///< as in `Parts`; empty for a single network
  std::vector<std::uint32_t> network_of;
  std::uint64_t radius = 1;
  std::uint64_t min_size = 5;

  void serialize(auto& archive) { archive(model, kind, network_names, network_of, radius, min_size); }
};

struct Ego {
  std::string label;
  std::vector<Actor> actors;  ///< itself, once for each wave that it is in; or the actors of a given network
};

/// Some actors and the ties among them. Dyads count places in `members`.
struct EgoNetwork {
  std::vector<Actor> members;  ///< rising
  Shape shape;
  std::vector<Dyad> ties;
  std::vector<Dyad> missing;
};

/// A model of the whole network, whose terms then follow each part of it. Immutable, so threads share it.
class EgoNetworks {
 public:
  explicit EgoNetworks(EgoSpec spec);

  [[nodiscard]] const Model& model() const { return model_; }
  /// Without its `model`.
  [[nodiscard]] const EgoSpec& spec() const { return spec_; }
  /// Including those whose networks are all too small.
  [[nodiscard]] const std::vector<Ego>& egos() const { return egos_; }

  /// The ego's networks that have at least `min_size` actors: at most one, unless there are waves.
  [[nodiscard]] std::vector<EgoNetwork> networks_of(const Ego& ego) const;
  /// The actor and all within `radius` steps of it in either direction, in rising order.
  [[nodiscard]] std::vector<Actor> around(Actor centre) const;

 private:
  Model model_;
  EgoSpec spec_;
  Graph graph_;
  std::vector<Ego> egos_;
};

}  // namespace ergmpi
