#include "engine/companions/tensor/cp_model.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

#include "engine/companions/tensor/als.hpp"
#include "engine/companions/tensor/rank_choice.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"

namespace ergmpi {
namespace {

struct StartCp {
  std::size_t rank = 0;
  Seed seed;

  CpPoint operator()(const SparseArray& array) const {
    return alternate_least_squares(array, rank, {1e-10, 2000}, seed);
  }
  void serialize(auto& archive) { archive(rank, seed); }
};

/// Least squares may have no minimum: two components can grow while they cancel.
bool stays_finite(const CpPoint& point, double additive_rss) {
  return point.converged && (point.weights().array().square() <= 4 * additive_rss).all();
}

/// The best start that stays finite, or else the best.
CpPoint best_of_starts(const Shared<SparseArray>& array, std::size_t rank, const CpOptions& options, CpModel& model,
                       Team& team, Observer& observer) {
  const std::size_t starts = rank == 0 ? 1 : options.starts;
  const auto merit = [&](const CpPoint& point) {
    return std::pair(stays_finite(point, model.additive_rss), -point.rss);
  };
  CpPoint best;
  model.start_rss.clear();
  team.farm(
      array, starts,
      [&](std::size_t start) { return StartCp{rank, options.seed.then("start").then(rank).then(start)}; },
      [&](std::size_t start, CpPoint point) {
        model.start_rss.push_back(point.rss);
        if (start == 0 || merit(point) > merit(best)) best = std::move(point);
        observer.progress(fmt::format("Starts at rank {}", rank),
                          static_cast<double>(start + 1) / static_cast<double>(starts));
      });
  model.starts_at_best = std::ranges::count_if(
      model.start_rss, [&](double rss) { return std::abs(rss - best.rss) <= 1e-6 * model.additive_rss; });
  return best;
}

void set_components(CpPoint point, CpModel& model) {
  const Vector weights = point.weights();
  Indices order(weights.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](Eigen::Index component) { return weights[component]; });
  for (const Eigen::Index component : order) {
    model.weights.push_back(weights[component]);
    for (Matrix& factor : point.factors) factor.row(component).normalize();
    for (std::size_t way = 0; way < 2; ++way) {
      auto loadings = point.factors[way].row(component);
      if (loadings.maxCoeff() >= -loadings.minCoeff()) continue;
      loadings *= -1;
      point.factors[2].row(component) *= -1;
    }
  }
  const auto listed = [&](const Matrix& factor) { return rows_of(factor(order, Eigen::indexing::all).transpose()); };
  model.senders = listed(point.factors[0]);
  model.receivers = listed(point.factors[1]);
  model.layers = listed(point.factors[2]);
  model.means = rows_of(point.mean);
  model.sender_effects = rows_of(point.effects[0].transpose());
  model.receiver_effects = rows_of(point.effects[1].transpose());
  model.rss = point.rss;
}

std::size_t most_components(const Shape& shape) {
  constexpr Actor limit = 100;
  const Actor actors = shape.bipartite() ? std::min(shape.first_mode, shape.actors - shape.first_mode) : shape.actors;
  return std::min(limit, actors - 1);
}

}  // namespace

void check_cp_options(const LayerStack& stack, const CpOptions& options) {
  if (!options.stop_early && options.highest_rank > most_components(stack.shape)) {
    throw InputError(fmt::format("--rank can be at most {} for these actors.", most_components(stack.shape)));
  }
  const auto each = static_cast<double>((2 * options.highest_rank) + (8 * stack.layers.size()));
  require_memory(sizeof(double) * ((4 * each * stack.shape.actors) + static_cast<double>(options.starts)),
                 "The CP model");
}

CpModel fit_cp_model(const LayerStack& stack, const CpOptions& options, Team& team, Observer& observer) {
  check_cp_options(stack, options);
  const auto array = team.share<SparseArray>(array_of_layers(stack, options.scaled));
  CpModel model;
  model.scales = array->scales;
  model.additive_rss = best_of_starts(array, 0, options, model, team, observer).rss;

  CpOptions plan = options;
  plan.highest_rank = std::min(plan.highest_rank, most_components(stack.shape));
  if (model.additive_rss < 1e-6) {
    observer.note("The additive effects fit every cell, which leaves nothing for components.");
    plan.lowest_rank = plan.highest_rank = 0;
  }
  std::size_t rank =
      plan.lowest_rank < plan.highest_rank ? choose_rank(array, plan, model, team, observer) : plan.lowest_rank;
  CpPoint best = best_of_starts(array, rank, plan, model, team, observer);
  while (!stays_finite(best, model.additive_rss) && rank > plan.lowest_rank) {
    observer.note(fmt::format("At rank {} the components diverge from every start, so a lower rank is taken.", rank));
    best = best_of_starts(array, --rank, plan, model, team, observer);
  }
  if (rank > 0 && !stays_finite(best, model.additive_rss)) {
    model.diagnosis = fmt::format(
        "At rank {} the CP components diverge from every start: they grow while the fit barely "
        "improves. Lower --rank, or leave it to held-out cells. The overlaps are not affected.",
        rank);
  } else if (std::ranges::min(model.start_rss) < best.rss - (1e-6 * model.additive_rss)) {
    observer.warn(
        "Some starts fitted more closely by components that diverge. The best that stayed finite is reported.");
  } else if (model.start_rss.size() > 1 && model.starts_at_best == 1) {
    observer.warn(fmt::format("Only 1 of {} starts reached the least RSS, so there may be a lower one. Raise --starts.",
                              plan.starts));
  }
  set_components(std::move(best), model);
  return model;
}

}  // namespace ergmpi
