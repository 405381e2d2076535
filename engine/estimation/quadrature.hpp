#pragma once

#include <span>
#include <vector>

namespace ergmpi {

struct QuadratureNode {
  double at;
  double weight;
};

/// The Gauss-Legendre rule on [0, 1], highest node first.
std::vector<QuadratureNode> gauss_legendre(unsigned count);

/// The likely error of that rule on a smooth function, from how fast its Legendre coefficients fall. The values are
/// estimates with the given variances, and coefficients within their noise count as zero.
double quadrature_error(std::span<const QuadratureNode> nodes, std::span<const double> values,
                        std::span<const double> variances);

}  // namespace ergmpi
