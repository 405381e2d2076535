#include "engine/degeneracy/opposed_chains.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/degeneracy/evidence.hpp"
#include "engine/sampling/chain.hpp"

namespace ergmpi {
namespace {

/// Without the dependent terms, or with those alone and much stronger.
std::vector<double> extreme_coefficients(const Model& model, std::vector<double> coefficients, bool overstructured) {
  const std::vector<double> weights = model.weights(coefficients);
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (weights[index] != coefficients[index]) continue;  // a decay, or infinite
    const bool dependent = model.term_of(index).dependence != Dependence::none;
    if (dependent || overstructured) coefficients[index] *= dependent && overstructured ? 3 : 0;
  }
  return coefficients;
}

void run_chain(const Model& model, const OpposedChain& plan, auto visit) {
  const Target extreme{extreme_coefficients(model, plan.coefficients, plan.overstructured), {}, false};
  Chain start(model, extreme, model.ties(), plan.seed.then("start"));
  start.advance(plan.burnin / 4);
  const std::span<const Dyad> ties = start.state().graph().ties();
  Chain chain(model, {plan.coefficients, {}, false}, {ties.begin(), ties.end()}, plan.seed);
  chain.advance(plan.burnin);
  for (std::size_t draw = 0; draw < plan.draws; ++draw) {
    chain.advance(plan.interval);
    visit(chain.state());
  }
}

TieProfile pool_draws(const std::vector<Attainable>& chains, const std::vector<std::size_t>& runs) {
  Attainable pooled{chains.front().width, {}, {}};
  for (const std::size_t run : runs) {
    pooled.values.insert(pooled.values.end(), chains[run].values.begin(), chains[run].values.end());
    pooled.counts.insert(pooled.counts.end(), chains[run].counts.begin(), chains[run].counts.end());
  }
  return TieProfile::of(pooled, pooled.log_masses({}));
}

}  // namespace

Attainable OpposedChain::operator()(const Model& model) const {
  Attainable drawn{model.size() + 1, {}, std::vector<double>(draws, 1)};
  run_chain(model, *this, [&](const ChainState& state) {
    drawn.values.insert(drawn.values.end(), state.statistics().begin(), state.statistics().end());
    drawn.values.push_back(state.graph().tie_count());
  });
  return drawn;
}

std::vector<std::vector<Dyad>> OpposedChain::networks(const Model& model) const {
  std::vector<std::vector<Dyad>> drawn;
  run_chain(model, *this, [&](const ChainState& state) {
    drawn.emplace_back(state.graph().ties().begin(), state.graph().ties().end());
  });
  return drawn;
}

SampledRow run_opposed_chains(const Shared<Model>& model, const GridRow& row, const RowEffort& effort,
                              const TieScale& scale, Team& team, Observer& observer) {
  const double draws = std::clamp(0.25 / std::pow(effort.precision, 2), 256.0, 65536.0);
  const double cost = 1.4 * opposed_runs * draws;  // for each proposal of the interval
  double interval = std::ceil(100.0 * static_cast<double>(model->shape().actors + model->ties().size()) / draws);
  double proposals_left = effort.most_proposals;
  for (std::size_t round = 1;; ++round) {
    OpposedChain plan{row.coefficients,
                      false,
                      static_cast<std::uint64_t>(interval * draws / 3),
                      static_cast<std::uint64_t>(interval),
                      static_cast<std::size_t>(draws),
                      {}};
    std::vector<Attainable> chains;
    const auto make = [&](std::size_t run) {
      plan.overstructured = run % 2 == 1;
      plan.seed = effort.seed.then(round).then(run);
      return plan;
    };
    team.farm(model, opposed_runs, make, [&](std::size_t run, Attainable chain) {
      chains.push_back(std::move(chain));
      observer.progress(fmt::format("sampling, round {}", round), static_cast<double>(run + 1) / opposed_runs);
    });
    const auto [point, error] = Evidence([&](const auto& runs) { return pool_draws(chains, runs); }).judge(0, scale);

    proposals_left -= cost * interval;
    const double next = std::floor(std::min(interval * effort.growth(error), proposals_left / cost));
    if ((point.trusted && error <= effort.precision) || next < 1.5 * interval) {
      const double memory = opposed_runs * draws * interval * error * error;  // the autocorrelation time
      return {{point}, {}, {}, plan.burnin, static_cast<std::uint64_t>(std::min(interval * draws, 100 + (5 * memory)))};
    }
    interval = next;
  }
}

}  // namespace ergmpi
