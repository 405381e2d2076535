#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/network/network.hpp"
#include "io/input/directory.hpp"
#include "io/input/relation.hpp"

namespace ergmpi::input {

/// A pair of a relation, found in a network.
struct Placed {
  Dyad dyad;
  std::uint32_t pair;

  auto operator<=>(const Placed&) const = default;
};

/// The actors of one network at a time, found by label. Changing networks costs no more than their actors.
class Roster {
 public:
  static constexpr Actor nobody = ~Actor{0};

  Roster(const Labels& labels, bool directed);

  /// Puts the first mode first. Returns two members that are the same actor, if there are any.
  std::optional<std::array<Member, 2>> seat(std::span<const Member> members);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }
  [[nodiscard]] const std::string& text(Label label) const { return (*labels_)[label]; }
  /// The actor with that label, or `nobody`. If there is one in each mode, `end` picks: 0 for the first.
  [[nodiscard]] Actor actor(Label label, std::size_t end) const;
  /// The two actors of a pair, in the order written.
  [[nodiscard]] Dyad ends(const LabelPair& pair) const;
  /// "'Ann' and 'Bob'"
  [[nodiscard]] std::string describe(const LabelPair& pair) const;

 private:
  const Labels* labels_;
  Shape shape_;
  std::vector<Member> members_;
  std::vector<std::array<Actor, 2>> actors_;  ///< by label and mode
};

/// Those of the `chosen` pairs that are dyads of the network, in dyad order.
std::vector<Placed> place_pairs(const Relation& relation, std::span<const std::uint32_t> chosen, const Roster& roster);

/// One value for each placed dyad, NaN included and 0 left out. Rows that disagree about a dyad are a fault.
Covariate merge_values(const Relation& relation, const PairValues& values, std::span<const Placed> placed,
                       const Roster& roster);

/// Likewise, but a missing value is a fault too.
Covariate make_covariate(const Relation& relation, const PairValues& values, std::span<const Placed> placed,
                         const Roster& roster);

std::vector<Dyad> distinct_dyads(std::span<const Placed> placed);

}  // namespace ergmpi::input
