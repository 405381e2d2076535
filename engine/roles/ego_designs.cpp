#include "engine/roles/ego_designs.hpp"

#include <algorithm>
#include <utility>

namespace ergmpi {
namespace {

constexpr std::size_t block_rows = 200'000;  // about a millisecond

/// As `MixtureObjective::expand`. An ego's rows are still in the cache for its second role.
void expand_egos(std::span<const LogitRows> egos, const Vector& weights, const Mixture& mixture, double* expansions) {
  const std::size_t predictors = mixture.coefficients.size() / mixture.roles();
  const std::size_t packed = packed_size(predictors);
  std::vector<Lanes> scratch(packed);
  for (std::size_t ego = 0; ego < egos.size(); ++ego) {
    for (std::size_t role = 0; role < mixture.roles(); ++role) {
      const double* coefficients = &mixture.coefficients[role * predictors];
      double* expansion = expansions + (((role * egos.size()) + ego) * packed);
      if (weights[static_cast<Eigen::Index>(ego)] == 0) {
        std::fill_n(expansion, packed, 0);
      } else if (role > 0 && std::equal(coefficients - predictors, coefficients, coefficients)) {
        std::copy_n(expansion - (egos.size() * packed), packed, expansion);
      } else {
        egos[ego].expand(coefficients, scratch, expansion);
      }
    }
  }
}

struct ExpandBlock {
  Mixture mixture;
  std::size_t first = 0;
  std::size_t count = 0;

  std::vector<double> operator()(const EgoDesigns& designs) const {
    std::vector<double> expansions(count * mixture.roles() * packed_size(designs.predictors));
    expand_egos(std::span(designs.egos).subspan(first, count), Vector::Ones(static_cast<Eigen::Index>(count)), mixture,
                expansions.data());
    return expansions;
  }
  void serialize(auto& archive) { archive(mixture, first, count); }
};

/// The first ego of each block, and the end.
std::vector<std::size_t> cut_into_blocks(std::span<const LogitRows> egos) {
  std::vector<std::size_t> begin;
  for (std::size_t ego = 0, rows = block_rows; ego < egos.size(); rows += egos[ego++].size()) {
    if (rows < block_rows) continue;
    begin.push_back(ego);
    rows = 0;
  }
  begin.push_back(egos.size());
  return begin;
}

}  // namespace

void EgoDesigns::add(LogitRows ego) {
  products.resize(predictors * predictors);
  nonzero.resize(predictors);
  for (std::size_t row = 0; row < ego.size(); ++row) {
    for (std::size_t j = 0; j < predictors; ++j) {
      const double weighted = ego.dyads(row) * ego.predictor(row, j);
      if (weighted == 0) continue;
      nonzero[j] += ego.dyads(row);
      for (std::size_t k = 0; k < predictors; ++k) products[(j * predictors) + k] += weighted * ego.predictor(row, k);
    }
  }
  egos.push_back(std::move(ego));
}

Matrix EgoDesigns::metric() const {
  const Vector scale = as_vector(nonzero).cwiseMax(1).cwiseSqrt().cwiseInverse();
  return scale.asDiagonal() * Matrix::Map(products.data(), scale.size(), scale.size()) * scale.asDiagonal();
}

MixtureObjective EgoDesigns::objective(Vector weights, std::size_t first) const {
  const auto expand = [some = std::span(egos).subspan(first, weights.size()), weights](const Mixture& mixture,
                                                                                       Matrix& expansions) {
    expand_egos(some, weights, mixture, expansions.data());
  };
  return {expand, std::move(weights), metric()};
}

MixtureObjective objective_on_team(const Shared<EgoDesigns>& designs, Team& team) {
  MixtureObjective objective = designs->objective();
  objective.expand = [designs, &team, begin = cut_into_blocks(designs->egos)](const Mixture& mixture,
                                                                              Matrix& expansions) {
    const auto make = [&](std::size_t block) {
      return ExpandBlock{mixture, begin[block], begin[block + 1] - begin[block]};
    };
    team.farm(designs, begin.size() - 1, make, [&](std::size_t block, const std::vector<double>& part) {
      const std::size_t each = part.size() / mixture.roles();
      for (std::size_t role = 0; role < mixture.roles(); ++role) {
        const auto column = static_cast<Eigen::Index>((role * begin.back()) + begin[block]);
        std::copy_n(&part[role * each], each, &expansions(0, column));
      }
    });
  };
  return objective;
}

std::size_t speedup_by_egos(const EgoDesigns& designs) {
  constexpr std::size_t serial_rows_per_ego = 100;  // what EM between two passes costs the coordinator
  std::size_t rows = 0;
  for (const LogitRows& ego : designs.egos) rows += ego.size();
  return 1 + (rows / std::max(block_rows, serial_rows_per_ego * designs.egos.size()));
}

}  // namespace ergmpi
