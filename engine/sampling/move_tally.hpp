#pragma once

#include <cstdint>
#include <vector>

namespace ergmpi {

/// What a scan has met, by which later scans set their rates. A dyad is near if its ends share a partner.
struct ScanTally {
  std::uint64_t rows = 0;
  std::uint64_t proposals = 0;
  std::uint64_t far_ties = 0;
  std::uint64_t near_ties = 0;
  double near_weight = 0;  ///< of the untied near dyads, in the units of `birth_weights`

  void add(const ScanTally& other) {
    rows += other.rows;
    proposals += other.proposals;
    far_ties += other.far_ties;
    near_ties += other.near_ties;
    near_weight += other.near_weight;
  }
  void serialize(auto& archive) { archive(rows, proposals, far_ties, near_ties, near_weight); }
};

/// How each of a chain's moves has fared.
struct MoveTally {
  struct Count {
    std::uint64_t proposed = 0;
    std::uint64_t accepted = 0;

    void serialize(auto& archive) { archive(proposed, accepted); }
  };
  std::vector<Count> moves;
  ScanTally scan;
  std::vector<MoveTally> parts;  ///< in place of those, for a pooled model

  void add(const MoveTally& other) {
    moves.resize(other.moves.size());
    for (std::size_t move = 0; move < moves.size(); ++move) {
      moves[move].proposed += other.moves[move].proposed;
      moves[move].accepted += other.moves[move].accepted;
    }
    scan.add(other.scan);
    parts.resize(other.parts.size());
    for (std::size_t part = 0; part < parts.size(); ++part) parts[part].add(other.parts[part]);
  }
  void serialize(auto& archive) { archive(moves, scan, parts); }
};

}  // namespace ergmpi
