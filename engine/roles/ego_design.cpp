#include "engine/roles/ego_design.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/estimation/design.hpp"
#include "engine/model/trackers.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

/// Gathers an ego's distinct rows. Each row ends in its offset, as one more statistic after the model's.
class EgoRows {
 public:
  EgoRows(const Model& model, std::span<const double> offset_coefficients)
      : model_(model), given_(model.initial_coefficients()) {
    for (std::size_t index = 0, next = 0; index < model.size(); ++index) {
      if (model.is_offset(index)) given_[index] = offset_coefficients[next++];
    }
    offset_weights_ = model.weights(given_);
  }

  void add(const EgoNetwork& network) {
    const Shape& shape = network.shape;
    const Graph graph(shape, network.ties);
    Trackers trackers(model_, graph, given_, network.ties, network.members);
    const double size_offset = -std::log(shape.actors);
    for (Actor tail = 0; tail < shape.actors; ++tail) {
      for (Actor head = shape.directed ? 0 : std::max(tail, shape.first_mode); head < shape.actors; ++head) {
        const Dyad dyad{tail, head};
        const Dyad in_whole{network.members[tail], network.members[head]};
        if (!shape.can_tie(tail, head) || !model_.constraints().is_free(in_whole)) continue;
        if (std::ranges::binary_search(network.missing, dyad)) continue;
        const bool tied = graph.has(dyad);
        row_.clear();
        model_.append_dyad_weights(in_whole, row_);
        trackers.append_change(dyad, tied, row_);
        add_row(in_whole, tied, size_offset);
      }
    }
  }

  void pack(EgoDesign& ego) const {
    const std::vector<std::uint32_t> estimated = role_coefficients(model_);
    ego.rows = LogitRows(estimated.size());
    ego.rows.reserve(design_.rows.size());
    std::vector<double> all(model_.size() + 1);
    std::vector<double> predictors(estimated.size());
    for (std::uint32_t number = 0; number < design_.rows.size(); ++number) {
      std::ranges::fill(all, 0);
      for (const auto [index, value] : design_.rows[number]) all[index] = value;
      std::ranges::transform(estimated, predictors.begin(), [&](std::uint32_t index) { return all[index]; });
      const auto [tied, untied] = design_.counts[number];
      ego.rows.add(predictors, all.back(), tied, untied);
      ego.ties += tied;
      ego.dyads += tied + untied;
    }
  }

 private:
  /// A dyad that an infinite offset decides is no choice, and is left out.
  void add_row(Dyad in_whole, bool tied, double size_offset) {
    const double offset = dot(row_, offset_weights_);
    if (std::abs(offset) < std::sqrt(overwhelming)) {
      row_.push_back({static_cast<std::uint32_t>(model_.size()), offset + size_offset});
      design_.add(row_, tied ? Design::Count{1, 0} : Design::Count{0, 1});
    } else if (tied != (offset > 0)) {
      const std::vector<std::string>& labels = model_.network().labels;
      throw InputError(fmt::format("--offset-coef {} the tie from {} to {}, but the network {} it.",
                                   tied ? "forbids" : "demands", labels[in_whole.tail], labels[in_whole.head],
                                   tied ? "has" : "lacks"));
    }
  }

  const Model& model_;
  std::vector<double> given_;
  std::vector<double> offset_weights_;
  SparseRow row_;
  Design design_;
};

}  // namespace

std::vector<std::uint32_t> role_coefficients(const Model& model) {
  std::vector<std::uint32_t> estimated;
  for (std::uint32_t index = 0; index < model.size(); ++index) {
    if (!model.is_offset(index) && std::ranges::count(model.decays(), index, &Decay::index) == 0) {
      estimated.push_back(index);
    }
  }
  return estimated;
}

EgoDesign build_ego_design(const EgoNetworks& networks, const Ego& ego, std::span<const double> offset_coefficients) {
  EgoDesign design;
  EgoRows rows(networks.model(), offset_coefficients);
  for (const EgoNetwork& network : networks.networks_of(ego)) {
    rows.add(network);
    ++design.networks;
    design.actors += network.shape.actors;
  }
  rows.pack(design);
  return design;
}

}  // namespace ergmpi
