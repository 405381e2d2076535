#include "engine/estimation/quadrature.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ergmpi {

std::vector<QuadratureNode> gauss_legendre(unsigned count) {
  const auto slope = [&](double x) {
    return count * ((x * std::legendre(count, x)) - std::legendre(count - 1, x)) / ((x * x) - 1);
  };
  std::vector<QuadratureNode> nodes;
  for (unsigned k = 0; k < count; ++k) {
    double root = std::cos(std::numbers::pi * (k + 0.75) / (count + 0.5));
    for (int step = 0; step < 6; ++step) root -= std::legendre(count, root) / slope(root);
    nodes.push_back({(1 + root) / 2, 1 / ((1 - (root * root)) * std::pow(slope(root), 2))});
  }
  return nodes;
}

double quadrature_error(std::span<const QuadratureNode> nodes, std::span<const double> values,
                        std::span<const double> variances) {
  const auto coefficient_size = [&](std::size_t degree) {
    double coefficient = 0;
    double variance = 0;
    for (std::size_t k = 0; k < nodes.size(); ++k) {
      const double factor = static_cast<double>((2 * degree) + 1) * nodes[k].weight *
                            std::legendre(static_cast<unsigned>(degree), (2 * nodes[k].at) - 1);
      coefficient += factor * values[k];
      variance += factor * factor * variances[k];
    }
    return std::max(0.0, std::abs(coefficient) - (3 * std::sqrt(variance)));
  };
  // The rule first errs at twice the degree that it can see, where a geometric fall has squared the tail's share.
  const double head = std::max(coefficient_size(1), coefficient_size(2));
  const double tail = std::max(coefficient_size(nodes.size() - 1), coefficient_size(nodes.size() - 2));
  return tail == 0 ? 0 : tail * tail / std::max(head, tail) / 4;
}

}  // namespace ergmpi
