#include "engine/companions/tensor/als.hpp"

#include <algorithm>
#include <span>
#include <utility>

// The gaps are filled with their current predictions, which makes the array complete. There the additive part is a
// double centring, centred factors are orthogonal to it, and neither needs the zeros.

namespace ergmpi {
namespace {

/// The array times the factors of the two other ways.
Matrix contract(std::span<const ArrayCell> cells, const CpPoint& point, std::size_t way) {
  const std::size_t second = (way + 1) % 3;
  const std::size_t third = (way + 2) % 3;
  const Eigen::Index rank = point.factors[way].rows();
  Matrix sums = Matrix::Zero(rank, point.factors[way].cols());
  for (const auto& [at, value] : cells) {
    double* sum = &sums(0, at[way]);
    const double* left = &point.factors[second](0, at[second]);
    const double* right = &point.factors[third](0, at[third]);
    for (Eigen::Index r = 0; r < rank; ++r) sum[r] += value * left[r] * right[r];
  }
  return sums;
}

Matrix gram(const Matrix& factor) { return product(factor, factor.transpose()); }

/// Both steps return the sum of squares that they explain.
double fit_factors(std::span<const ArrayCell> cells, CpPoint& point) {
  double explained = 0;
  for (std::size_t way = 0; way < 3 && point.factors[0].rows() > 0; ++way) {
    Matrix sums = contract(cells, point, way);
    if (way < 2) sums.colwise() -= Vector(sums.rowwise().mean());
    const Matrix normal = gram(point.factors[(way + 1) % 3]).cwiseProduct(gram(point.factors[(way + 2) % 3]));
    point.factors[way] = product(invert_symmetric(normal), sums);
    explained = sums.cwiseProduct(point.factors[way]).sum();
  }
  return explained;
}

double fit_additive(std::span<const ArrayCell> cells, CpPoint& point) {
  for (Matrix& effects : point.effects) effects.setZero();
  for (const auto& [at, value] : cells) {
    point.effects[0](at[2], at[0]) += value;
    point.effects[1](at[2], at[1]) += value;
  }
  const std::array<double, 2> sizes{static_cast<double>(point.effects[0].cols()),
                                    static_cast<double>(point.effects[1].cols())};
  point.mean = point.effects[0].rowwise().sum() / (sizes[0] * sizes[1]);
  double explained = sizes[0] * sizes[1] * point.mean.squaredNorm();
  for (std::size_t way = 0; way < 2; ++way) {
    point.effects[way] = (point.effects[way] / sizes[1 - way]).colwise() - point.mean;
    explained += sizes[1 - way] * point.effects[way].squaredNorm();
  }
  return explained;
}

/// Nesterov's extrapolation, which turns the thousands of cycles that a narrow valley takes into hundreds.
class Momentum {
 public:
  [[nodiscard]] bool at_rest() const { return cycles_ <= 1; }
  void stop() { cycles_ = 0; }

  void push(CpPoint& point, std::span<ArrayCell> gaps) {
    const double share = cycles_ / (cycles_ + 3.0);
    if (cycles_++ == 0) factors_ = point.factors;
    gaps_.resize(gaps.size());
    for (std::size_t way = 1; way < 3; ++way) {  // a cycle finds the first from the others
      factors_[way].swap(point.factors[way]);
      point.factors[way] = factors_[way] + share * (factors_[way] - point.factors[way]);
    }
    for (std::size_t at = 0; at < gaps.size(); ++at) {
      const double value = gaps[at].value;
      gaps[at].value += share * (value - std::exchange(gaps_[at], value));
    }
  }

 private:
  int cycles_ = 0;
  std::array<Matrix, 3> factors_;
  std::vector<double> gaps_;
};

CpPoint random_point(const SparseArray& array, Eigen::Index rank, Seed seed) {
  Random random(seed);
  CpPoint point;
  for (std::size_t way = 0; way < 3; ++way) {
    Matrix& factor = point.factors[way];
    factor.resize(rank, array.extent[way]);
    for (double& entry : factor.reshaped()) entry = random.uniform() - 0.5;
    if (way == 2) break;
    factor.colwise() -= Vector(factor.rowwise().mean());
    point.effects[way].resize(array.extent[2], array.extent[way]);
  }
  return point;
}

}  // namespace

double CpPoint::predict(const ArrayCell& cell) const {
  const auto [sender, receiver, layer] = cell.at;
  double sum = mean[layer] + effects[0](layer, sender) + effects[1](layer, receiver);
  for (Eigen::Index r = 0; r < factors[0].rows(); ++r)
    sum += factors[0](r, sender) * factors[1](r, receiver) * factors[2](r, layer);
  return sum;
}

Vector CpPoint::weights() const {
  Vector norms = Vector::Ones(factors[0].rows());
  for (const Matrix& factor : factors) norms.array() *= factor.rowwise().norm().array();
  return norms;
}

CpPoint alternate_least_squares(const SparseArray& array, std::size_t rank, AlsLimits limits, Seed seed) {
  std::vector<ArrayCell> cells = array.filled;
  cells.insert(cells.end(), array.gaps.begin(), array.gaps.end());
  double observed_squares = 0;
  std::vector<double> highest(array.extent[2]);
  for (const auto& [at, value] : array.filled) {
    observed_squares += value * value;
    highest[at[2]] = std::max(highest[at[2]], value);
  }

  CpPoint point = random_point(array, static_cast<Eigen::Index>(rank), seed);
  const std::span<ArrayCell> gaps = std::span(cells).last(array.gaps.size());
  Momentum momentum;
  double objective = HUGE_VAL;
  for (int cycle = 0; cycle < limits.cycles && !point.converged; ++cycle) {
    momentum.push(point, gaps);
    double rss = observed_squares - fit_additive(cells, point) - fit_factors(cells, point);
    double excess = 0;
    for (ArrayCell& gap : gaps) {
      const double predicted = point.predict(gap);
      rss += predicted * ((2 * gap.value) - predicted);  // the gap's own square, less its residual's
      gap.value = std::clamp(predicted, -highest[gap.at[2]], 2 * highest[gap.at[2]]);
      excess += (predicted - gap.value) * (predicted - gap.value);
    }
    const double fall = std::exchange(objective, rss + excess) - (rss + excess);
    if (fall <= limits.tolerance * std::max(rss, 1e-3 * observed_squares)) {
      point.converged = momentum.at_rest();
      momentum.stop();
    }
    point.rss = std::max(rss, 0.0);
  }
  return point;
}

}  // namespace ergmpi
