#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "engine/parallel/team.hpp"
#include "engine/pooling/shards.hpp"

// A chain of a pooled model is one chain for each part. A draw is the sum of their draws, so they need never meet.

namespace ergmpi {

/// Adds what some parts did in a leg to what the parts before them did.
template <class Result>
void append_parts(Result& sum, const Result& more) {
  const auto append = [](TieList& all, const TieList& part) {
    all.dyads.insert(all.dyads.end(), part.dyads.begin(), part.dyads.end());
  };
  append(sum.ties, more.ties);
  sum.statistics.resize(std::max(sum.statistics.size(), more.statistics.size()));
  std::ranges::transform(more.statistics, sum.statistics, sum.statistics.begin(), std::plus());
  sum.networks.resize(std::max(sum.networks.size(), more.networks.size()));
  for (std::size_t draw = 0; draw < more.networks.size(); ++draw) append(sum.networks[draw], more.networks[draw]);
  sum.tally.parts.insert(sum.tally.parts.end(), more.tally.parts.begin(), more.tally.parts.end());
  sum.proposals += more.proposals;
}

/// One shard's part of a leg: the leg has only its ties and tuning, and a relative taper.
template <class Leg>
struct ShardLeg {
  using Result = std::invoke_result_t<const Leg&, const Model&>;

  Leg leg;
  std::size_t shard = 0;

  Result operator()(const Model& model) const {
    const auto& shards = model.from_structure<Shards>();
    const auto [first, end] = shards.list()[shard];
    std::vector<std::vector<Dyad>> ties(end - first);
    for (const Dyad tie : leg.ties.dyads)
      ties[model.parts().part_of(tie.tail) - first].push_back(model.parts().local(tie));
    Leg own = leg;
    Result sum;
    for (std::uint32_t part = first; part < end; ++part) {
      own.ties.dyads = std::move(ties[part - first]);
      own.tuning = leg.tuning.parts.empty() ? leg.tuning : leg.tuning.parts[part - first];
      Result result = shards.factor(part) != nullptr ? run_part(own, shards, part) : unchanged(own);
      for (Dyad& tie : result.ties.dyads) tie = model.parts().whole(part, tie);
      for (auto& network : result.networks) {
        for (Dyad& tie : network.dyads) tie = model.parts().whole(part, tie);
      }
      result.tally.parts = {result.tally};
      append_parts(sum, result);
    }
    return sum;
  }
  void serialize(auto& archive) { archive(leg, shard); }

 private:
  Result run_part(Leg& own, const Shards& shards, std::uint32_t part) const {
    const Model& factor = *shards.factor(part);
    const auto share_of = [share = shards.share(part, leg.target.impute)](std::uint64_t proposals) {
      return static_cast<std::uint64_t>(std::ceil(share * static_cast<double>(proposals)));
    };
    own.seed = leg.seed.then(part);
    own.schedule = {share_of(leg.schedule.burnin), share_of(leg.schedule.interval), leg.schedule.draws};
    own.target.taper = factor_taper(factor, leg.target.taper, shards.share(part, true), leg.target.coefficients);
    return own(factor);
  }
  [[nodiscard]] Result unchanged(const Leg& own) const {
    Result result;
    result.ties = own.ties;
    if (leg.keep_networks) result.networks.assign(leg.schedule.draws, own.ties);
    return result;
  }
};

/// As `Team::farm` would run the legs, but with the parts of each shared out too.
template <class Leg>
void farm_pooled_legs(const Shared<Model>& model, Team& team, std::vector<Leg>& legs, const auto& take) {
  using Result = typename ShardLeg<Leg>::Result;
  const auto& shards = model->from_structure<Shards>();
  const std::size_t count = shards.list().size();
  std::vector<std::vector<Dyad>> ties;
  decltype(Leg::tuning.parts) tunings;
  std::size_t opened = legs.size();  // the leg that those are of
  const auto make = [&](std::size_t task) {
    Leg& leg = legs[task / count];
    if (std::exchange(opened, task / count) != task / count) {
      ties = shards.split(*model, std::exchange(leg.ties.dyads, {}));
      tunings = std::exchange(leg.tuning.parts, {});
      leg.target.taper = relative_taper(*model, leg.target.taper, leg.target.coefficients);
    }
    ShardLeg<Leg> piece{leg, task % count};
    const auto [first, end] = shards.list()[piece.shard];
    piece.leg.ties.dyads = std::move(ties[piece.shard]);
    if (!tunings.empty()) piece.leg.tuning.parts.assign(tunings.begin() + first, tunings.begin() + end);
    return piece;
  };
  Result sum;
  team.farm(model, legs.size() * count, make, [&](std::size_t task, const Result& result) {
    append_parts(sum, result);
    if (task % count == count - 1) take(task / count, std::exchange(sum, {}));
  });
}

}  // namespace ergmpi
