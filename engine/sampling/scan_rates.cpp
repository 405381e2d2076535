#include "engine/sampling/scan_rates.hpp"

#include <cmath>

#include "engine/sampling/move.hpp"

namespace ergmpi {
namespace {

/// More would free sticky ties sooner, but most of the extra proposals fail.
constexpr double proposals_per_tie = 1.3;

/// With no history: the observed ties, or those that the dyad-independent terms alone would give, within reason.
double guess_ties(const ChainState& state) {
  double expected = 0;
  const std::vector<double>& dyads = state.table().dyads_of_kinds();
  for (std::size_t kind = 0; kind < dyads.size(); ++kind) {
    expected += dyads[kind] / (1 + std::exp(-state.baseline_log_odds()[kind]));
  }
  const auto observed = static_cast<double>(state.model().ties().size());
  return observed > 0 ? observed : std::min(expected, 16.0 * state.model().shape().actors);
}

/// The shares of the observed ties, and of all dyads, whose ends have a partner in common. From a sample.
struct NearShares {
  double of_ties = 0;
  double of_dyads = 0;

  explicit NearShares(const Model& model) {
    constexpr int sample = 512;
    if (model.ties().empty() || !closes_paths(model)) return;
    const Graph graph(model.shape(), model.ties());
    const auto is_near = [&](Dyad dyad) {
      const auto around = [&](Actor actor, std::uint32_t word) {
        return graph.row(actor)[word] | graph.row(actor, Side::in)[word];
      };
      std::uint64_t shared = 0;
      for (std::uint32_t word = 0; word < graph.row_words(); ++word) {
        shared |= around(dyad.tail, word) & around(dyad.head, word);
      }
      return shared != 0 && dyad.tail != dyad.head ? 1.0 : 0.0;
    };
    Random random(Seed{});
    const auto any_actor = [&] { return static_cast<Actor>(random.below(model.shape().actors)); };
    for (int drawn = 0; drawn < sample; ++drawn) {
      of_ties += is_near(model.ties()[random.below(model.ties().size())]) / sample;
      of_dyads += is_near({any_actor(), any_actor()}) / sample;
    }
  }
};

}  // namespace

ScanRates::ScanRates(const ChainState& state, const ScanTally& history) : words_(state.graph().row_words()) {
  const Shape& shape = state.model().shape();
  rows_ = shape.bipartite() ? shape.first_mode : shape.actors;
  const double sweeps = static_cast<double>(history.rows) / rows_;
  const bool tuned = sweeps >= 1;
  const double far_ties = tuned ? static_cast<double>(history.far_ties) / sweeps : guess_ties(state);
  // The few proposals that any scan makes let a chain leave the empty graph.
  const double far_scale = (proposals_per_tie * far_ties) + (0.02 * shape.actors) + 1;
  near_scale_ = 8 * far_scale;
  const NearShares* shares = tuned ? nullptr : &state.model().from_observed<NearShares>();
  const auto scale_to = [&](double near_ties, double near_weight) {
    if (near_weight > 0)
      near_scale_ = std::clamp(proposals_per_tie * near_ties / near_weight, far_scale / 4, 1e4 * far_scale);
  };
  if (shares == nullptr) {
    scale_to(static_cast<double>(history.near_ties), history.near_weight);
    sweep_proposals_ = static_cast<double>(history.proposals) / sweeps;
  } else {
    scale_to(shares->of_ties * far_ties, shares->of_dyads);
    const double least_near_scale = static_cast<double>(shape.dyad_count()) / (1 << binary_digits);
    sweep_proposals_ = far_ties + std::lerp(far_scale, std::max(near_scale_, least_near_scale), shares->of_dyads);
  }
  sweep_proposals_ = std::max(sweep_proposals_, (rows_ / 8.0) + 1);

  std::vector<double> intensities = birth_weights(state);
  chances_.reserve(intensities.size());
  const double most = -std::log(1.0 - highest_chance);
  constexpr double levels = 1 << binary_digits;
  for (std::size_t kind = 0; kind < intensities.size(); ++kind) {
    const double weight = std::max(intensities[kind], 1e-30);  // within the range of a float
    const double near = std::min<double>(std::ceil(levels * near_scale_ * weight) / levels, highest_chance);
    intensities[kind] = std::min(far_scale * weight * (1 + (far_scale * weight)), most);
    chances_.push_back({static_cast<float>(-std::expm1(-intensities[kind])), static_cast<float>(near), highest_chance});
    mean_darts_ += intensities[kind] * state.table().dyads_of_kinds()[kind];
  }
  darts_ = std::make_unique<CellBirths>(state, std::move(intensities));
  if (closes_paths(state.model())) tabulate_near_digits(state.table(), shape.actors);
}

void ScanRates::tabulate_near_digits(const DyadTable& table, Actor actors) {
  near_digits_.resize(std::size_t{table.classes().count()} * words_);
  for (std::uint32_t index = 0; index < table.classes().count(); ++index) {
    const Actor tail = table.classes().members(index).front();
    for (Actor head = 0; head < actors; ++head) {
      auto level = static_cast<std::uint64_t>(chances(table.kind_of({tail, head}))[1] * (1 << binary_digits));
      for (std::uint64_t& digits : near_digits_[(index * words_) + (head / 64)]) {
        digits |= (level % 2) << (head % 64);
        level /= 2;
      }
    }
  }
}

}  // namespace ergmpi
