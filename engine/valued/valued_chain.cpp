#include "engine/valued/valued_chain.hpp"

#include <algorithm>
#include <cmath>

#include "engine/sampling/move.hpp"

namespace ergmpi {
namespace {

const std::vector<Dyad>* listed_dyads(const Model& model, const Target& target) {
  if (target.impute) return &model.network().missing;
  const auto& only = model.constraints().only;
  return only ? &*only : nullptr;
}

}  // namespace

ValuedChain::ValuedChain(const Model& model, const Target& target, const TieList& ties, Seed seed,
                         const MoveTally& history)
    : state_(model, target, ties),
      guides_(state_),
      listed_(listed_dyads(model, target)),
      turns_(choose_proposals(), history, static_cast<double>(model.ties().size())),
      random_(seed) {}

std::vector<double> ValuedChain::choose_proposals() {
  const Model& model = state_.model();
  const Reference& reference = state_.rules().reference;
  std::vector<double> shares;
  const auto offer = [&](Proposal proposal, double share, bool suits) {
    if (!suits) return;
    proposals_.push_back(proposal);
    shares.push_back(share);
  };
  const bool counts = !reference.continuous();
  const bool zeros = counts && reference.least() == 0;
  const bool sizes = counts && reference.most() > 1;
  offer(&ValuedChain::redraw_share, 1, !counts);
  offer(listed_ != nullptr ? &ValuedChain::switch_listed_dyad : &ValuedChain::give_or_take_tie, 3, zeros);
  offer(&ValuedChain::switch_across_path, 2, zeros && listed_ == nullptr && closes_paths(model));
  offer(&ValuedChain::redraw_count, 0.5, sizes);
  offer(&ValuedChain::walk_count, 0.5, sizes);
  const bool pairs = counts && model.shape().directed && model.dependence() != Dependence::none;
  offer(&ValuedChain::shift_pair, 0.4, pairs && sizes);
  offer(&ValuedChain::swap_pair, 0.1, pairs);
  return shares;
}

std::uint64_t ValuedChain::advance(std::uint64_t proposals, std::uint32_t tie_limit) {
  if (listed_ != nullptr && listed_->empty()) return proposals;
  return turns_.take(
      proposals, tally_, [&] { return exceeds(tie_limit); },
      [&](std::size_t move, std::uint32_t count) {
        std::uint32_t accepted = 0;
        for (; count > 0; --count) accepted += (this->*proposals_[move])() ? 1 : 0;
        return accepted;
      });
}

bool ValuedChain::exceeds(std::uint32_t tie_limit) const {
  const double mean = state_.rules().mean_value;
  return state_.graph().support().tie_count() > tie_limit || (mean > 0 && state_.total() > mean * tie_limit);
}

bool ValuedChain::try_change(Dyad dyad, double from, double to, double log_hastings, double hastings) {
  if (!accept(state_.weigh(dyad, from, to) + log_hastings, hastings, random_)) return false;
  state_.commit();
  return true;
}

bool ValuedChain::switch_dyad(Dyad dyad, double from, double hastings) {
  if (!state_.is_free(dyad)) return false;
  const Guide& guide = guides_.of(dyad);
  if (from != 0) return try_change(dyad, from, 0, guide.log_probability(from), hastings);
  const double to = guide.draw(random_);
  return try_change(dyad, 0, to, -guide.log_probability(to), hastings);
}

bool ValuedChain::give_or_take_tie() {
  if (!guides_.has_dyads()) return false;
  const auto ties = state_.graph().support().ties();
  const auto count = static_cast<double>(ties.size());
  Digits digits(random_);
  if (digits.below(2) == 0) {
    const Dyad dyad = guides_.draw_dyad(random_);
    return state_.graph().at(dyad) == 0 && switch_dyad(dyad, 0, 1 / ((count + 1) * guides_.probability_of(dyad)));
  }
  if (ties.empty()) return false;
  const Dyad tie = ties[digits.below(ties.size())];
  return switch_dyad(tie, state_.graph().at(tie), count * guides_.probability_of(tie));
}

bool ValuedChain::switch_listed_dyad() {
  const Dyad dyad = (*listed_)[random_.below(listed_->size())];
  return switch_dyad(dyad, state_.graph().at(dyad), 1);
}

// The switch changes neither the two-paths between the dyad's ends nor the degrees of their middles.
bool ValuedChain::switch_across_path() {
  const Graph& support = state_.graph().support();
  if (support.tie_count() == 0) return false;
  Digits digits(random_);
  const Dyad tie = support.ties()[digits.below(support.tie_count())];
  const bool turned = digits.below(2) == 0;
  const Dyad leg = turned && !support.shape().directed ? tie.reversed() : tie;
  const auto onward = support.neighbours(leg.head);
  if (onward.empty()) return false;
  const Actor end = onward[random_.below(onward.size())];
  if (end == leg.tail) return false;
  const Dyad dyad = turned ? support.shape().dyad(end, leg.tail) : support.shape().dyad(leg.tail, end);
  const double from = state_.graph().at(dyad);
  const double ties = support.tie_count();
  return switch_dyad(dyad, from, ties / (from == 0 ? ties + 1 : ties - 1));
}

std::optional<Dyad> ValuedChain::pick_tie() {
  const std::span<const Dyad> among = listed_ != nullptr ? *listed_ : state_.graph().support().ties();
  if (among.empty()) return std::nullopt;
  const Dyad dyad = among[random_.below(among.size())];
  return state_.is_free(dyad) && state_.graph().at(dyad) != 0 ? std::optional(dyad) : std::nullopt;
}

bool ValuedChain::redraw_count() {
  const std::optional<Dyad> tie = pick_tie();
  if (!tie) return false;
  const Guide& guide = guides_.of(*tie);
  const double from = state_.graph().at(*tie);
  const double to = guide.draw(random_);
  return to != from && try_change(*tie, from, to, guide.log_probability(from) - guide.log_probability(to));
}

bool ValuedChain::allows_tie_of(double count) const {
  const Reference& reference = state_.rules().reference;
  return count >= std::max(reference.least(), 1.0) && count <= reference.most();
}

// Most steps are on the scale of the guide. Dependent terms may hold a count far more tightly than that, and may put it
// far from the guide, so some steps are on any smaller scale and some on that of the count itself.
ValuedChain::Step ValuedChain::random_step(Dyad tie, double count) {
  const std::uint64_t style = random_.below(4);
  const double guided = 1 + (2.5 * guides_.of(tie).deviation());
  const double fixed_reach = std::floor(style == 1 && guided > 4 ? std::pow(guided, random_.uniform()) : guided);
  const double share = 1 / static_cast<double>(1U << random_.below(5));
  const auto reach = [&](double from) { return style == 0 ? 1 + std::floor(share * from) : fixed_reach; };
  double size = std::floor(2 * reach(count) * random_.uniform()) - reach(count);
  if (size >= 0) ++size;
  const bool reversible = std::abs(size) <= reach(count + size);
  return {size, reversible && allows_tie_of(count + size) ? reach(count) / reach(count + size) : 0};
}

bool ValuedChain::walk_count() {
  const std::optional<Dyad> tie = pick_tie();
  if (!tie) return false;
  const double from = state_.graph().at(*tie);
  const Step step = random_step(*tie, from);
  return step.hastings > 0 && try_change(*tie, from, from + step.size, 0, step.hastings);
}

bool ValuedChain::try_pair(Dyad dyad, double to, double returned_to, double hastings) {
  if (!state_.is_free(dyad.reversed())) return false;
  const double from = state_.graph().at(dyad);
  const double first = state_.weigh(dyad, from, to);
  state_.commit();
  if (try_change(dyad.reversed(), state_.graph().at(dyad.reversed()), returned_to, first, hastings)) return true;
  state_.change(dyad, from);
  return false;
}

// Strong reciprocity lets a pair's two counts move only together.
bool ValuedChain::shift_pair() {
  const std::optional<Dyad> tie = pick_tie();
  if (!tie) return false;
  const double from = state_.graph().at(*tie);
  const double returned = state_.graph().at(tie->reversed());
  if (returned == 0) return false;
  const Step step = random_step(*tie, std::min(from, returned));
  return step.hastings > 0 && allows_tie_of(std::max(from, returned) + step.size) &&
         try_pair(*tie, from + step.size, returned + step.size, step.hastings);
}

// Its opposite keeps them apart, so that they cannot pass one another in steps.
bool ValuedChain::swap_pair() {
  const std::optional<Dyad> tie = pick_tie();
  if (!tie) return false;
  const double from = state_.graph().at(*tie);
  const double returned = state_.graph().at(tie->reversed());
  return from != returned && try_pair(*tie, returned, from, 1);
}

// Where the log-density is linear in the value this is a Gibbs update, and elsewhere nearly one.
bool ValuedChain::redraw_share() {
  const Dyad dyad =
      listed_ != nullptr ? (*listed_)[random_.below(listed_->size())] : random_dyad(state_.model().shape(), random_);
  if (!state_.is_free(dyad)) return false;
  const double from = state_.graph().at(dyad);
  const double slope = state_.weigh(dyad, from, 1) - state_.weigh(dyad, from, 0);
  const double rate = std::max(std::abs(slope), 1e-12);
  // The share rises with the random number at any slope, so that chains on the same numbers stay together.
  const double quantile = random_.uniform();
  const double depth = std::min(std::log1p((slope > 0 ? 1 - quantile : quantile) * std::expm1(-rate)) / -rate, 1.0);
  const double to = slope > 0 ? 1 - depth : depth;
  return try_change(dyad, from, to, slope * (from - to));
}

}  // namespace ergmpi
