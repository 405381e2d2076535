#include "engine/estimation/design_likelihood.hpp"

#include <algorithm>
#include <utility>

#include "engine/estimation/dyad_census.hpp"

namespace ergmpi {
namespace {

template <bool by_pairs>
struct ObservedCensus : DyadCensus {
  explicit ObservedCensus(const Model& model) : DyadCensus(model, model.ties(), by_pairs) {}
};

const DyadCensus& observed_census(const Model& model, DesignKind kind) {
  if (kind == DesignKind::pairs) return model.from_observed<ObservedCensus<true>>();
  return model.from_observed<ObservedCensus<false>>();
}

using BlockList = std::vector<std::vector<std::pair<std::size_t, std::size_t>>>;  ///< of a factor and its block

/// The blocks of every factor's census. Those of small networks are taken together.
template <DesignKind kind>
struct Blocks {
  BlockList list;

  explicit Blocks(const Model& model) {
    constexpr std::uint64_t enough_dyads = 100'000;
    std::uint64_t dyads = enough_dyads;
    for (std::size_t index = 0; index < model.factors().size(); ++index) {
      const Model& factor = model.factors()[index];
      for (std::size_t block = 0; block < observed_census(factor, kind).blocks(); ++block) {
        if (dyads >= enough_dyads) list.emplace_back();
        list.back().emplace_back(index, block);
        dyads = (dyads >= enough_dyads ? 0 : dyads) + factor.shape().dyad_count();
      }
    }
  }
};

const BlockList& blocks_of(const Model& model, DesignKind kind) {
  if (kind == DesignKind::pairs) return model.from_observed<Blocks<DesignKind::pairs>>().list;
  return model.from_observed<Blocks<DesignKind::dyads>>().list;
}

struct BuildBlock {
  std::size_t block = 0;
  DesignKind kind = DesignKind::dyads;
  std::vector<double> coefficients;

  Design operator()(const Model& model) const {
    Design design;
    for (const auto& [index, own_block] : blocks_of(model, kind)[block]) {
      const Model& factor = model.factors()[index];
      Design piece = build_design(factor, observed_census(factor, kind), own_block, kind, coefficients);
      if (design.rows.size() == 0) {
        design = std::move(piece);
      } else {
        design.merge(piece);
      }
    }
    return design;
  }
  void serialize(auto& archive) { archive(block, kind, coefficients); }
};

template <class Sum>
Sum sum_over(const Design& design, std::span<const double> weights) {
  if constexpr (std::is_same_v<Sum, Survey>) {
    return survey(design, weights);
  } else {
    return expand(design, weights);
  }
}

template <class Sum>
struct SumBlock {
  BuildBlock build;
  std::vector<double> weights;

  Sum operator()(const Model& model) const { return sum_over<Sum>(build(model), weights); }
  void serialize(auto& archive) { archive(build, weights); }
};

}  // namespace

DesignLikelihood::DesignLikelihood(Shared<Model> model, Team& team, DesignKind kind, std::vector<double> coefficients,
                                   std::vector<double> shift)
    : model_(std::move(model)),
      team_(&team),
      kind_(kind),
      coefficients_(std::move(coefficients)),
      shift_(std::move(shift)) {
  build();
}

void DesignLikelihood::use_decays(std::span<const double> coefficients) {
  const auto differs = [&](const Decay& decay) { return coefficients[decay.index] != coefficients_[decay.index]; };
  if (std::ranges::none_of(model_->decays(), differs)) return;
  coefficients_.assign(coefficients.begin(), coefficients.end());
  build();
}

void DesignLikelihood::build() {
  constexpr double most_bytes = 4e8;
  constexpr std::size_t blocks_at_once = 32;
  const std::size_t blocks = blocks_of(*model_, kind_).size();
  Design design;
  for (std::size_t first = 0; first < blocks && design.bytes() <= most_bytes; first += blocks_at_once) {
    team_->farm(
        model_, std::min(blocks_at_once, blocks - first),
        [&](std::size_t index) { return BuildBlock{first + index, kind_, coefficients_}; },
        [&](std::size_t index, Design part) {
          if (first + index == 0) {
            design = std::move(part);
          } else if (design.bytes() <= most_bytes) {
            design.merge(part);
          }
        });
  }
  kept_ = design.bytes() <= most_bytes ? std::optional(std::move(design)) : std::nullopt;
}

template <class Sum>
Sum DesignLikelihood::sum_over_blocks(Sum sum, std::span<const double> weights) const {
  if (kept_) return sum_over<Sum>(*kept_, weights);
  team_->farm(
      model_, blocks_of(*model_, kind_).size(),
      [&](std::size_t block) { return SumBlock<Sum>{{block, kind_, coefficients_}, {weights.begin(), weights.end()}}; },
      [&](std::size_t /*block*/, const Sum& part) { sum.add(part); });
  return sum;
}

Expansion DesignLikelihood::at(std::span<const double> weights) const {
  Expansion sum = sum_over_blocks(Expansion(static_cast<Eigen::Index>(weights.size())), weights);
  if (!shift_.empty()) {
    sum.value += as_vector(shift_).dot(as_vector(weights));
    sum.gradient += as_vector(shift_);
  }
  return sum;
}

Survey DesignLikelihood::survey(std::span<const double> weights) const { return sum_over_blocks(Survey(), weights); }

Expansion pseudo_likelihood(const Model& model, std::span<const Dyad> ties, DesignKind kind,
                            std::span<const double> coefficients) {
  Expansion sum(static_cast<Eigen::Index>(model.size()));
  if (model.pooled()) {
    const std::vector<std::vector<Dyad>> by_part = model.parts().split(ties);
    for (const Model& factor : model.factors()) {
      sum.add(pseudo_likelihood(factor, by_part[factor.network().place], kind, coefficients));
    }
    return sum;
  }
  const DyadCensus census(model, ties, false);
  const std::vector<double> weights = model.weights(coefficients);
  for (std::size_t block = 0; block < census.blocks(); ++block) {
    sum.add(expand(build_design(model, census, block, kind, coefficients), weights));
  }
  return sum;
}

}  // namespace ergmpi
