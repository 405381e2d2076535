#pragma once

#include <functional>

#include "engine/estimation/linear_algebra.hpp"

namespace ergmpi {

/// A log-likelihood near one point.
struct Expansion {
  double value = 0;
  Vector gradient;
  Matrix information;  ///< minus the second derivatives

  Expansion() = default;
  explicit Expansion(Eigen::Index size) : gradient(Vector::Zero(size)), information(Matrix::Zero(size, size)) {}

  void add(const Expansion& other, double sign = 1);
  /// As a function of those coefficients alone.
  [[nodiscard]] Expansion restricted_to(const Indices& free) const;

  // NOLINTBEGIN(misc-const-correctness): an input archive writes to these
  void serialize(auto& archive) {
    Eigen::Index size = gradient.size();
    archive(value, size);
    gradient.resize(size);
    information.resize(size, size);
    for (double& entry : gradient) archive(entry);
    for (double& entry : information.reshaped()) archive(entry);
  }
  // NOLINTEND(misc-const-correctness)
};

struct Maximum {
  enum class Kind : std::uint8_t {
    found,
    flat,    ///< the function is constant along `direction`
    recedes  ///< it rises for ever along `direction`
  };
  Kind kind = Kind::found;
  Vector at;
  Expansion expansion;
  Vector direction;

  [[nodiscard]] bool found() const { return kind == Kind::found; }
};

using Objective = std::function<Expansion(const Vector&)>;

/// Maximises a concave log-likelihood by Newton's method with step halving. Towards a maximum the gains shrink
/// quadratically; along a direction of recession they shrink by a steady factor, which is how one is recognised.
Maximum maximise(const Objective& objective, Vector start, int most_steps = 100);

}  // namespace ergmpi
