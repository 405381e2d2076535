#include "engine/degeneracy/tie_walker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/sampling/two_paths.hpp"

namespace ergmpi {

TieWalker::TieWalker(const Model& model, const OpenDyads& open, const std::vector<double>& coefficients,
                     std::uint64_t rung, Seed seed)
    : open_(open),
      state_(model, {coefficients, {}, false}, open.network_with(rung)),
      random_(seed),
      closes_paths_(!model.shape().bipartite() && std::ranges::any_of(model.terms(), &Term::closes_paths)),
      reciprocates_(model.shape().directed && model.dependence() != Dependence::none),
      low_(rung) {
  if (state_.table().kind_count() > 1 && !model.constraints().only) births_.emplace(state_);
  if (births_ && births_->empty()) births_.reset();
}

const TieWalker::Tally& TieWalker::survey(std::uint64_t low, std::size_t steps, double dwell) {
  constexpr int most_tunings = 400;
  constexpr int most_retakes = 2;
  enter(low, steps);
  const auto length = static_cast<std::uint64_t>(dwell) * std::max<std::size_t>(steps, 1);
  for (int tuning = 0, retakes = 0; tuning < most_tunings; ++tuning) {
    run(std::clamp<std::uint64_t>(length / 8, 64, 2048) + (32 * static_cast<std::uint64_t>(tuning)));
    if (!retune()) continue;
    run(length);
    // A change of phase leaves the biases wrong, and the walker stuck at one end.
    const double least = *std::min_element(tally_.visits.begin(), tally_.visits.begin() + steps + 1);
    bool sound = least > 0.01 * static_cast<double>(length) || ++retakes > most_retakes;
    for (std::size_t step = 0; step < steps; ++step) sound = sound && tally_.crossed(step);
    if (sound) break;
  }
  return tally_;
}

std::vector<Dyad> TieWalker::draw(std::uint64_t rung) {
  // Counting the visits to the rung, and not the proposals or the toggles, leaves its distribution exact.
  const double toggles = 24 * (4 + static_cast<double>(std::min(rung, open_.count() - rung)));
  const Tally surveyed = tally_;
  const double visits = surveyed.visits[rung - low_] * toggles / (static_cast<double>(surveyed.accepted) + 1);
  const double total = std::accumulate(surveyed.visits.begin(), surveyed.visits.end(), 0.0);
  if (steps_ > 0) run(static_cast<std::uint64_t>(100 * total * toggles), rung, std::ceil(visits) + 1);
  tally_ = surveyed;
  return {state_.graph().ties().begin(), state_.graph().ties().end()};
}

void TieWalker::enter(std::uint64_t low, std::size_t steps) {
  const bool rising = low > low_;
  const double bias = tally_.bias[rising ? steps_ - 1 : 0];
  const std::uint64_t door = std::clamp(low_ + place_, low, low + steps);
  for (double push = rising ? 0.25 : -0.25; low_ + place_ != door; push *= 1.25) {
    run(256, door);
    for (double& pushed : tally_.bias) pushed += push;
  }
  tally_.bias.fill(bias);
  place_ = door - low;
  low_ = low;
  steps_ = steps;
  if (std::exchange(dense_, 2 * low >= open_.count()) || !dense_) return;
  gaps_ = open_.first(open_.count());
  std::erase_if(gaps_, [&](Dyad dyad) { return state_.graph().has(dyad); });
}

bool TieWalker::retune() {
  bool crossed_all = true;
  for (std::size_t step = 0; step < steps_; ++step) {
    // The log-rate of leaving a rung by this step; where there was no try, a guess that errs on the side of caution.
    const auto log_rate = [&](double flow, std::size_t rung) {
      return flow > 0 ? std::log(flow / tally_.visits[rung]) : -2 - (0.25 * std::log1p(tally_.visits[rung]));
    };
    tally_.bias[step] += log_rate(tally_.falls[step], step + 1) - log_rate(tally_.rises[step], step);
    crossed_all = crossed_all && tally_.crossed(step);
  }
  return crossed_all;
}

[[gnu::flatten]] void TieWalker::run(std::uint64_t proposals, std::uint64_t goal, double visits) {
  tally_.visits = {};
  tally_.rises = tally_.falls = {};
  tally_.accepted = 0;
  tally_.origin = state_.statistics();
  tally_.sums.assign((steps_ + 1) * tally_.origin.size(), 0);
  tally_.squares = tally_.sums;
  for (; proposals > 0; --proposals, ++proposals_) {
    if (low_ + place_ == goal && tally_.visits[place_] + stay_ >= visits) break;
    ++stay_;
    propose();
  }
  record_stay();
}

void TieWalker::propose() {
  const Graph& graph = state_.graph();
  Digits digits(random_);
  const std::uint32_t kind = digits.below(12);
  if (!dense_ && closes_paths_ && kind < 4) {
    if (const auto dyad = draw_two_path(graph, random_)) propose_beside_tie(*dyad);
  } else if (!dense_ && reciprocates_ && kind >= 10) {
    if (graph.tie_count() > 0) propose_beside_tie(graph.ties()[digits.below(graph.tie_count())].reversed());
  } else {
    const bool guided = !dense_ && births_ && digits.below(8) > 0;
    if (kind % 2 == 0 && place_ < steps_) propose_birth(guided, digits);
    if (kind % 2 == 1 && place_ > 0) propose_death(guided);
  }
}

double TieWalker::birth_probability(Dyad dyad, bool guided, std::size_t gaps) const {
  return guided && births_ ? births_->probability(dyad) : 1 / static_cast<double>(dense_ ? gaps : open_.count());
}

void TieWalker::propose_death(bool guided) {
  const std::uint32_t index = state_.random_free_tie(random_);
  const Dyad dyad = state_.graph().ties()[index];
  if (!accepts(dyad, true, state_.free_ties() * birth_probability(dyad, guided, gaps_.size() + 1))) return;
  state_.remove_at(index);
  if (dense_) gaps_.push_back(dyad);
}

void TieWalker::propose_birth(bool guided, Digits& digits) {
  const std::uint32_t gap = dense_ ? digits.below(gaps_.size()) : 0;
  Dyad dyad{};
  if (guided && births_) {
    dyad = births_->draw(random_);
  } else {
    dyad = dense_ ? gaps_[gap] : open_.draw(digits);
  }
  if (state_.graph().has(dyad) || !state_.permits(dyad, false)) return;
  if (!accepts(dyad, false, 1 / (birth_probability(dyad, guided, gaps_.size()) * (state_.free_ties() + 1)))) return;
  state_.add(dyad);
  if (!dense_) return;
  gaps_[gap] = gaps_.back();
  gaps_.pop_back();
}

void TieWalker::propose_beside_tie(Dyad dyad) {
  const bool tied = state_.graph().has(dyad);
  if (place_ == (tied ? 0 : steps_) || !state_.permits(dyad, tied)) return;
  const double ties = state_.graph().tie_count();
  if (accepts(dyad, tied, ties / (tied ? ties - 1 : ties + 1))) state_.commit(dyad, tied);
}

bool TieWalker::accepts(Dyad dyad, bool tied, double hastings) {
  constexpr double farthest = 300;  // so that even a hopeless proposal tells the tuning which way to go
  const std::size_t step = place_ - (tied ? 1 : 0);
  const double log_ratio = state_.weigh(dyad, tied) + (tied ? -tally_.bias[step] : tally_.bias[step]);
  const double chance = std::min(1.0, std::exp(std::clamp(log_ratio, -farthest, farthest)) * hastings);
  (tied ? tally_.falls : tally_.rises)[step] += chance;
  if (random_.uniform() >= chance) return false;
  record_stay();
  place_ = tied ? step : step + 1;
  ++tally_.accepted;
  return true;
}

void TieWalker::record_stay() {
  const std::size_t size = tally_.origin.size();
  const double stay = std::exchange(stay_, 0);
  tally_.visits[place_] += stay;
  for (std::size_t k = 0; k < size; ++k) {
    const double offset = state_.statistics()[k] - tally_.origin[k];
    tally_.sums[(place_ * size) + k] += stay * offset;
    tally_.squares[(place_ * size) + k] += stay * offset * offset;
  }
}

}  // namespace ergmpi
