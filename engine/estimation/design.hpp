#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/row_set.hpp"

namespace ergmpi {

/// The free, observed dyads of a network as independent choices, grouped by their change statistics.
struct Design {
  struct Count {
    double tied = 0;
    double untied = 0;

    void serialize(auto& archive) { archive(tied, untied); }
  };

  /// Like pairs of dyads. A state has bit 0 set if the first is tied and bit 1 if its reverse is; a set of states has
  /// a bit for each state.
  struct Pair {
    std::array<std::uint32_t, 4> rows;  ///< the statistics of each state, less those of state 0; indices may repeat
    std::uint8_t allowed;               ///< by the constraints
    std::uint8_t seen;                  ///< the states that agree with what was observed
    double count;

    void serialize(auto& archive) { archive(rows[0], rows[1], rows[2], rows[3], allowed, seen, count); }
  };

  RowSet rows;
  std::vector<Count> counts;  ///< by row, for dyads that are chosen one at a time
  std::vector<Pair> pairs;    ///< instead of `counts`, for dyads that are chosen with their reverse

  std::uint64_t additions = 0;

  void add(RowView row, Count count);
  void merge(const Design& other);
  [[nodiscard]] double bytes() const;

  void serialize(auto& archive) { archive(rows, counts, pairs, additions); }
};

enum class DesignKind : std::uint8_t {
  dyads,          ///< each dyad given all the others: the pseudo-likelihood, exact if the dyads are independent
  bounded_dyads,  ///< the same, without the dyads whose toggle would break a degree bound
  pairs           ///< exact for pair-dependent models
};

class DyadCensus;
class Model;

/// One block's part of the design. The coefficients matter only through the decays.
Design build_design(const Model& model, const DyadCensus& census, std::size_t block, DesignKind kind,
                    std::span<const double> coefficients);

}  // namespace ergmpi
