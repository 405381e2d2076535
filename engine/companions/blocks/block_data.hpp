#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "engine/network/graph.hpp"
#include "engine/network/network.hpp"

namespace ergmpi {

/// Some dyads: their ties, and their number or, with degree correction, the sum of their ends' weights' products.
struct BlockCell {
  double ties = 0;
  double exposure = 0;

  BlockCell operator+(BlockCell other) const { return {ties + other.ties, exposure + other.exposure}; }
  BlockCell operator-(BlockCell other) const { return {ties - other.ties, exposure - other.exposure}; }
  [[nodiscard]] double rate() const { return exposure > 0 ? ties / exposure : std::nan(""); }
};

/// A network as a blockmodel sees it. A dyad's mean is its blocks' rate times the weights of its ends: 1 in the plain
/// (Bernoulli) model, and the degrees in the degree-corrected (Poisson) one of Karrer and Newman (2011).
class BlockData {
 public:
  struct Recipe {
    Shape shape;
    std::vector<Dyad> ties;
    std::vector<Dyad> missing;
    bool degree_corrected = false;

    void serialize(auto& archive) { archive(shape, ties, missing, degree_corrected); }
  };

  explicit BlockData(const Recipe& recipe);

  [[nodiscard]] const Shape& shape() const { return ties_.shape(); }
  [[nodiscard]] const Graph& ties() const { return ties_; }
  [[nodiscard]] const Graph& missing() const { return missing_; }
  [[nodiscard]] bool degree_corrected() const { return degree_corrected_; }

  /// Sides are numbered as `Side` is. An undirected network has one, which is its own opposite.
  [[nodiscard]] std::size_t sides() const { return shape().directed ? 2 : 1; }
  [[nodiscard]] std::size_t opposite(std::size_t side) const { return sides() - 1 - side; }
  [[nodiscard]] double weight(Actor actor, std::size_t side) const { return weights_[side][actor]; }
  /// Of the actor's dyads on that side.
  [[nodiscard]] double share_observed(Actor actor, std::size_t side) const;
  /// 0 or 1. No block holds both.
  [[nodiscard]] std::size_t mode(Actor actor) const {
    return shape().bipartite() && actor >= shape().first_mode ? 1 : 0;
  }
  [[nodiscard]] std::size_t modes() const { return shape().bipartite() ? 2 : 1; }

  /// The cell's log-likelihood at its own rate. Those of all cells and `constant_loglik` make the model's.
  [[nodiscard]] double loglik(BlockCell cell) const {
    if (cell.ties == 0) return 0;
    const double rate = cell.ties / cell.exposure;
    const double of_ties = cell.ties * std::log(rate);
    if (degree_corrected_) return of_ties;
    if (rate < 1e-3) return of_ties - (cell.ties * (1 - (rate * (1.0 / 2 + rate * (1.0 / 6 + rate / 12)))));
    return rate < 1 ? of_ties + ((cell.exposure - cell.ties) * std::log(1 - rate)) : 0;
  }
  [[nodiscard]] double constant_loglik() const { return constant_loglik_; }
  /// What the ICL charges for the parameters of so many blocks in each mode, and for nothing else.
  [[nodiscard]] double penalty(std::array<std::size_t, 2> blocks) const;
  /// The sum of n log n over the modes, which turns the blocks' sizes into shares.
  [[nodiscard]] double size_scale() const;

 private:
  [[nodiscard]] std::array<double, 2> mode_sizes() const;

  Graph ties_;
  Graph missing_;
  bool degree_corrected_;
  std::array<std::vector<double>, 2> weights_;
  double constant_loglik_ = 0;
};

inline double x_log_x(double x) { return x > 0 ? x * std::log(x) : 0; }

}  // namespace ergmpi
