#pragma once

#include <cstddef>
#include <vector>

namespace ergmpi {

/// The parameters of a mixture of ego-ERGMs.
struct Mixture {
  std::vector<double> shares;
  std::vector<double> coefficients;  ///< (role, coefficient)

  [[nodiscard]] std::size_t roles() const { return shares.size(); }

  /// Equal shares, with the same coefficients in every role.
  static Mixture of_equals(std::size_t roles, const std::vector<double>& coefficients);
  /// The mixture whose role k is this one's role `order[k]`.
  [[nodiscard]] Mixture reordered(const std::vector<std::size_t>& order) const;

  void serialize(auto& archive) { archive(shares, coefficients); }
};

}  // namespace ergmpi
