#pragma once

#include <cstdint>
#include <vector>

namespace ergmpi {

/// How each of a chain's moves has fared.
struct MoveTally {
  struct Count {
    std::uint64_t proposed = 0;
    std::uint64_t accepted = 0;

    void serialize(auto& archive) { archive(proposed, accepted); }
  };
  std::vector<Count> moves;

  void add(const MoveTally& other) {
    moves.resize(other.moves.size());
    for (std::size_t move = 0; move < moves.size(); ++move) {
      moves[move].proposed += other.moves[move].proposed;
      moves[move].accepted += other.moves[move].accepted;
    }
  }
  void serialize(auto& archive) { archive(moves); }
};

}  // namespace ergmpi
