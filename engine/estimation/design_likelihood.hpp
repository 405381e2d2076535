#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/estimation/likelihood.hpp"
#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"

namespace ergmpi {

/// The likelihood of the observed network's design, which the team builds block by block. A design too large to keep
/// is built afresh for each evaluation, so memory stays bounded however many distinct dyads there are.
class DesignLikelihood final : public Likelihood {
 public:
  /// The design is for the decays among `coefficients`. `shift` is added to the observed statistics; it may be empty.
  DesignLikelihood(Shared<Model> model, Team& team, DesignKind kind, std::vector<double> coefficients,
                   std::vector<double> shift = {});

  /// Builds the design again if the decays differ.
  void use_decays(std::span<const double> coefficients) override;

  [[nodiscard]] Expansion at(std::span<const double> weights) const override;
  [[nodiscard]] Survey survey(std::span<const double> weights) const override;

 private:
  void build();
  template <class Sum>
  Sum sum_over_blocks(Sum sum, std::span<const double> weights) const;

  Shared<Model> model_;
  Team* team_;
  DesignKind kind_;
  std::vector<double> coefficients_;
  std::vector<double> shift_;
  std::optional<Design> kept_;
};

/// The pseudo-log-likelihood of any network of the model, computed in place.
Expansion pseudo_likelihood(const Model& model, std::span<const Dyad> ties, DesignKind kind,
                            std::span<const double> coefficients);

}  // namespace ergmpi
