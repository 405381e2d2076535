#include "engine/roles/mixture.hpp"

#include <algorithm>
#include <iterator>
#include <span>

namespace ergmpi {

Mixture Mixture::of_equals(std::size_t roles, const std::vector<double>& coefficients) {
  Mixture mixture{std::vector(roles, 1 / static_cast<double>(roles)), {}};
  for (std::size_t role = 0; role < roles; ++role) {
    std::ranges::copy(coefficients, std::back_inserter(mixture.coefficients));
  }
  return mixture;
}

Mixture Mixture::reordered(const std::vector<std::size_t>& order) const {
  const std::size_t each = coefficients.size() / roles();
  Mixture mixture;
  for (const std::size_t role : order) {
    mixture.shares.push_back(shares[role]);
    std::ranges::copy(std::span(coefficients).subspan(role * each, each), std::back_inserter(mixture.coefficients));
  }
  return mixture;
}

}  // namespace ergmpi
