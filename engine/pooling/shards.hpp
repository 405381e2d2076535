#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/sampling/simulate.hpp"

namespace ergmpi {

/// How the sampling of a pooled model is shared out. It depends on the model alone, since the bits do.
class Shards {
 public:
  /// A run of parts that one task takes further.
  struct Shard {
    std::uint32_t first_part;
    std::uint32_t end_part;
  };

  explicit Shards(const Model& model);

  [[nodiscard]] std::span<const Shard> list() const { return shards_; }
  /// Null for a part that is not modelled, whose ties stay as they are.
  [[nodiscard]] const Model* factor(std::uint32_t part) const { return factors_[part]; }
  /// The part's share of the proposals.
  [[nodiscard]] double share(std::uint32_t part, bool impute) const { return (impute ? unobserved_ : sizes_)[part]; }
  /// By shard, in the same order.
  [[nodiscard]] std::vector<std::vector<Dyad>> split(const Model& model, std::span<const Dyad> ties) const;

 private:
  std::vector<Shard> shards_;
  std::vector<std::uint32_t> shard_of_;
  std::vector<const Model*> factors_;
  std::vector<double> sizes_;
  std::vector<double> unobserved_;
};

// A taper of the sums would tie the parts together, so each is tapered about its own observed statistics instead.

/// The taper, with its centre less the observed statistics.
Taper relative_taper(const Model& model, Taper taper, std::span<const double> coefficients);
/// From that, the taper of a factor that has this share of the unobserved dyads.
Taper factor_taper(const Model& factor, Taper relative, double share, std::span<const double> coefficients);

}  // namespace ergmpi
