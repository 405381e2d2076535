#include "engine/companions/mixing/log_linear.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "engine/estimation/newton.hpp"

namespace ergmpi {
namespace {

using Cells = std::vector<LogLinearCell>;

double predictor(const LogLinearCell& cell, const Vector& effects) { return effects(cell.effects).sum(); }

void add_outer(const LogLinearCell& cell, double weight, Matrix& sum) {
  for (const Eigen::Index row : cell.effects) {
    for (const Eigen::Index column : cell.effects) sum(row, column) += weight;
  }
}

/// Enough effects to span all that the cells can tell.
struct Basis {
  Indices free;
  std::vector<bool> identified;  ///< by effect: whether no combination of others can stand in for it

  Basis(const Cells& cells, Eigen::Index effects) : identified(effects) {
    Matrix products = Matrix::Zero(effects, effects);
    for (const LogLinearCell& cell : cells) add_outer(cell, 1, products);
    for (Eigen::Index effect = 0; effect < effects; ++effect) {
      identified[effect] = products(effect, effect) > 0;
      if (identified[effect]) free.push_back(effect);
    }
    while (const std::optional<Vector> combination = find_dependence(products(free, free))) {
      Eigen::Index last = 0;
      for (Eigen::Index place = 0; place < combination->size(); ++place) {
        if ((*combination)[place] == 0) continue;
        identified[free[place]] = false;
        last = place;
      }
      free.erase(free.begin() + last);
    }
  }

  [[nodiscard]] Vector widen(const Vector& values) const {
    Vector all = Vector::Zero(std::ssize(identified));
    all(free) = values;
    return all;
  }
};

Maximum fit_cells(const Cells& cells, const Basis& basis) {
  const auto expand = [&](const Vector& values) {
    const Vector effects = basis.widen(values);
    Expansion sum(effects.size());
    for (const LogLinearCell& cell : cells) {
      const double mean = std::exp(cell.offset + predictor(cell, effects));
      sum.value -= cell_deviance(cell.count, mean) / 2;
      for (const Eigen::Index effect : cell.effects) sum.gradient[effect] += cell.count - mean;
      add_outer(cell, mean, sum.information);
    }
    return sum.restricted_to(basis.free);
  };
  return maximise(expand, Vector::Zero(std::ssize(basis.free)));
}

/// Which means go to 0 depends only on which cells are empty, so it is found with the other counts at 1, where no
/// precision is lost. While that fit recedes, each Newton step lowers the log mean of those cells by 1 or more.
Cells cells_that_stay(Cells cells, Vector& recession) {
  Cells pattern = cells;
  for (LogLinearCell& cell : pattern) cell = {std::min(cell.count, 1.0), 0, cell.effects};
  while (true) {
    const Basis basis(pattern, recession.size());
    const Maximum best = fit_cells(pattern, basis);
    if (best.found()) return cells;
    const Vector step = basis.widen(solve_symmetric(best.expansion.information, best.expansion.gradient));
    const auto vanishes = [&](const LogLinearCell& cell) { return cell.count == 0 && predictor(cell, step) < -0.5; };
    std::erase_if(pattern, vanishes);
    if (std::erase_if(cells, vanishes) == 0) throw std::runtime_error("A log-linear model did not converge.");
    recession += step;
  }
}

}  // namespace

double cell_deviance(double count, double mean) {
  if (count == 0) return 2 * mean;
  const double excess = (mean - count) / count;  // in this form, large counts that fit well lose no digits
  return 2 * count * (excess - std::log1p(excess));
}

LogLinearFit fit_log_linear(const std::vector<LogLinearCell>& cells, Eigen::Index effects) {
  Vector recession = Vector::Zero(effects);
  const Cells kept = cells_that_stay(cells, recession);
  const Basis whole(cells, effects);
  const Basis basis(kept, effects);
  const Maximum best = fit_cells(kept, basis);
  if (!best.found()) throw std::runtime_error("A log-linear model did not converge.");

  const Vector estimate = basis.widen(best.at);
  const Vector variance = basis.widen(invert_symmetric(best.expansion.information).diagonal());
  LogLinearFit fit;
  fit.parameters = whole.free.size();
  auto next = kept.begin();
  for (const LogLinearCell& cell : cells) {
    const bool stays = next != kept.end() && next->effects == cell.effects;
    fit.fitted.push_back(stays ? std::exp(cell.offset + predictor(*next++, estimate)) : 0);
  }
  for (Eigen::Index effect = 0; effect < effects; ++effect) {
    const bool infinite = whole.identified[effect] && std::abs(recession[effect]) > 0.1;
    const double otherwise = infinite ? recession[effect] * HUGE_VAL : std::nan("");
    fit.estimate.push_back(basis.identified[effect] ? estimate[effect] : otherwise);
    fit.std_error.push_back(basis.identified[effect] ? std::sqrt(variance[effect]) : std::nan(""));
  }
  return fit;
}

}  // namespace ergmpi
