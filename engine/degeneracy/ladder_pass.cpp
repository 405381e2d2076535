#include "engine/degeneracy/ladder_pass.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/degeneracy/tie_walker.hpp"

namespace ergmpi {
namespace {

struct Window {
  std::uint64_t low;
  std::size_t steps;
  const TieWalker::Tally& tally;

  // By detailed balance, the rungs' biased weights are in the inverse ratio of the rates at which the step leaves them.
  [[nodiscard]] double rise(std::size_t step) const {
    return log_rate(tally.rises, step, step) - (tally.bias[step] / 2);
  }
  [[nodiscard]] double fall(std::size_t step) const {
    return log_rate(tally.falls, step, step + 1) + (tally.bias[step] / 2);
  }

 private:
  [[nodiscard]] double log_rate(const auto& flows, std::size_t step, std::size_t rung) const {
    return tally.crossed(step) ? std::log(flows[step] / tally.visits[rung]) : 0;
  }
};

/// Calls `visit(window, walker)` until it returns false. Returns the number of proposals.
std::uint64_t walk_windows(const Model& model, const PassTask& task, auto visit) {
  const OpenDyads open(model, task.coefficients);
  const Pace& pace = task.pace;
  TieWalker walker(model, open, task.coefficients, task.upwards ? 0 : pace.top, task.seed);
  for (std::size_t done = 0; done < pace.dwell.size(); ++done) {
    const std::size_t index = task.upwards ? done : pace.dwell.size() - 1 - done;
    const std::uint64_t low = index * TieWalker::most_steps;
    const std::size_t steps = std::min(TieWalker::most_steps, pace.top - low);
    if (!visit(Window{low, steps, walker.survey(low, steps, pace.dwell[index])}, walker)) break;
  }
  return walker.proposals();
}

void record_moments(const Window& window, LadderPass& pass) {
  const TieWalker::Tally& tally = window.tally;
  const std::size_t size = tally.origin.size();
  for (std::size_t cell = 0; cell < tally.sums.size(); ++cell) {
    const double visits = std::max(tally.visits[cell / size], 1.0);
    const double offset = tally.sums[cell] / visits;
    pass.mean[(window.low * size) + cell] = tally.origin[cell % size] + offset;
    pass.variance[(window.low * size) + cell] = std::max(0.0, (tally.squares[cell] / visits) - (offset * offset));
  }
}

}  // namespace

Pace Pace::even(std::uint64_t top, double dwell) {
  return {top, std::vector(std::max<std::size_t>(1, (top + TieWalker::most_steps - 1) / TieWalker::most_steps), dwell)};
}

double Pace::proposals() const { return TieWalker::most_steps * std::accumulate(dwell.begin(), dwell.end(), 0.0); }

LadderPass PassTask::operator()(const Model& model) const {
  LadderPass pass;
  pass.rise = pass.fall = std::vector<double>(pace.top);
  pass.mean = pass.variance = std::vector<double>((pace.top + 1) * model.size());
  pass.proposals = walk_windows(model, *this, [&](const Window& window, TieWalker& /*walker*/) {
    for (std::size_t step = 0; step < window.steps; ++step) {
      pass.rise[window.low + step] = window.rise(step);
      pass.fall[window.low + step] = window.fall(step);
      pass.stuck = pass.stuck || !window.tally.crossed(step);
    }
    record_moments(window, pass);
    return true;
  });
  return pass;
}

std::vector<std::vector<Dyad>> PassTask::draw(const Model& model, std::span<const std::uint64_t> rungs) const {
  std::vector<std::vector<Dyad>> networks(rungs.size());
  if (rungs.empty()) return networks;
  std::vector<std::size_t> waiting(rungs.size());  // the next is last
  std::iota(waiting.begin(), waiting.end(), 0);
  std::ranges::stable_sort(waiting,
                           [&](auto a, auto b) { return upwards ? rungs[a] > rungs[b] : rungs[a] < rungs[b]; });
  walk_windows(model, *this, [&](const Window& window, TieWalker& walker) {
    for (; !waiting.empty() && rungs[waiting.back()] - window.low <= window.steps; waiting.pop_back()) {
      networks[waiting.back()] = walker.draw(rungs[waiting.back()]);
    }
    return !waiting.empty();
  });
  return networks;
}

std::uint64_t ScoutTask::operator()(const Model& model) const {
  constexpr double negligible = 100;  // below the likeliest rung, in log-weight
  std::uint64_t reached = 0;
  std::uint64_t likeliest = 0;
  double shortfall = 0;
  walk_windows(model, pass, [&](const Window& window, TieWalker& /*walker*/) {
    for (std::size_t step = 0; step < window.steps; ++step) shortfall -= window.rise(step) - window.fall(step) + tilt;
    reached = window.low + window.steps;
    if (shortfall < 0) {
      shortfall = 0;
      likeliest = reached;
    }
    return shortfall < negligible || reached < 5 * likeliest;
  });
  return reached;
}

}  // namespace ergmpi
