#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/network/network.hpp"

namespace ergmpi {

/// The networks, which must be of one kind, side by side as one. Actors keep their order within each network and mode.
Network join_networks(const std::vector<NamedNetwork>& networks, Parts::Kind kind, const std::string& column = {});

/// The reverse. Nothing, if it has no parts.
std::vector<Network> split_network(const Network& whole);

/// Finds the actors of a joined network in its parts, and the reverse. Either way keeps dyads canonical and in order.
class PartIndex {
 public:
  PartIndex() = default;
  explicit PartIndex(const Network& whole);

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(shapes_.size()); }
  [[nodiscard]] Actor actors() const { return static_cast<Actor>(seats_.size()); }
  [[nodiscard]] const Shape& shape(std::uint32_t part) const { return shapes_[part]; }
  [[nodiscard]] std::uint32_t part_of(Actor actor) const { return seats_[actor].part; }

  [[nodiscard]] Actor local(Actor actor) const { return seats_[actor].place; }
  [[nodiscard]] Dyad local(Dyad dyad) const { return {local(dyad.tail), local(dyad.head)}; }
  [[nodiscard]] Actor whole(std::uint32_t part, Actor actor) const { return members_[begin_[part] + actor]; }
  [[nodiscard]] Dyad whole(std::uint32_t part, Dyad dyad) const {
    return {whole(part, dyad.tail), whole(part, dyad.head)};
  }

  /// By part. Each dyad must lie within one.
  [[nodiscard]] std::vector<std::vector<Dyad>> split(std::span<const Dyad> dyads) const;
  [[nodiscard]] std::vector<Dyad> join(std::span<const std::vector<Dyad>> by_part) const;

 private:
  struct Seat {
    std::uint32_t part;
    Actor place;
  };

  std::vector<Shape> shapes_;
  std::vector<Seat> seats_;
  std::vector<Actor> members_;  ///< part after part
  std::vector<std::uint32_t> begin_;
};

/// How many dyads lie within the parts; all of them if it has none.
double dyads_within_parts(const Network& network);

}  // namespace ergmpi
