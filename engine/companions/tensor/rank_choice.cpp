#include "engine/companions/tensor/rank_choice.hpp"

#include <fmt/core.h>

#include "engine/companions/tensor/als.hpp"
#include "engine/sampling/diagnostics.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t folds = 5;

struct PredictFold {
  std::size_t rank = 0;
  std::size_t fold = 0;
  Seed seed;

  /// The sum of squared errors.
  double operator()(const SparseArray& array) const {
    const std::size_t starts = rank == 0 || array.filled.size() > 20'000 ? 1 : 3;  // luck matters less in large arrays
    const ArrayFold split(array, fold, folds, seed);
    CpPoint best;
    for (std::size_t start = 0; start < starts; ++start) {
      CpPoint point =
          alternate_least_squares(split.training, rank, {1e-5, 100}, seed.then(rank).then(fold).then(start));
      if (start == 0 || point.rss < best.rss) best = std::move(point);
    }
    double total = 0;
    for (const ArrayCell& cell : split.held) {
      const double error = cell.value - best.predict(cell);
      total += (cell.value == 0 ? split.weight_of_zero : 1) * error * error;
    }
    return total;
  }
  void serialize(auto& archive) { archive(rank, fold, seed); }
};

/// Of the sum over the folds.
double std_error_of_sum(const Vector& by_fold) { return std::sqrt(variance_of(as_span(by_fold)) * folds); }

}  // namespace

std::size_t choose_rank(const Shared<SparseArray>& array, const CpOptions& options, CpModel& model, Team& team,
                        Observer& observer) {
  std::vector<Vector> errors;  // by rank, and then by fold
  std::size_t best = 0;
  for (std::size_t rank = options.lowest_rank; rank <= options.highest_rank; ++rank) {
    if (options.stop_early && errors.size() > best + 2) break;
    Vector& by_fold = errors.emplace_back(folds);
    team.farm(
        array, folds, [&](std::size_t fold) { return PredictFold{rank, fold, options.seed.then("folds")}; },
        [&](std::size_t fold, double error) {
          by_fold[static_cast<Eigen::Index>(fold)] = error;
          observer.progress(fmt::format("Held-out cells at rank {}", rank), static_cast<double>(fold + 1) / folds);
        });
    if (by_fold.sum() < errors[best].sum()) best = errors.size() - 1;
    const double baseline = std::max(errors.front().sum(), 1e-300);
    model.ranks.push_back(rank);
    model.held_out_share.push_back((errors.front() - by_fold).sum() / baseline);
    model.held_out_std_error.push_back(std_error_of_sum(errors.front() - by_fold) / baseline);
  }
  std::size_t chosen = 0;
  while ((errors[chosen] - errors[best]).sum() > std_error_of_sum(errors[chosen] - errors[best])) ++chosen;
  return options.lowest_rank + chosen;
}

}  // namespace ergmpi
