#pragma once

#include <span>

#include "engine/estimation/likelihood.hpp"
#include "engine/model/model.hpp"
#include "engine/parallel/team.hpp"

namespace ergmpi {

/// The exact likelihood of a model of counts without its dependent terms. It is -Inf where the normaliser is infinite.
class CountLikelihood final : public Likelihood {
 public:
  CountLikelihood(Shared<Model> model, Team& team) : model_(std::move(model)), team_(&team) {}

  void use_decays(std::span<const double> /*coefficients*/) override {}
  [[nodiscard]] Expansion at(std::span<const double> weights) const override;
  /// It says nothing of the sizes of changes.
  [[nodiscard]] Survey survey(std::span<const double> weights) const override;

 private:
  Shared<Model> model_;
  Team* team_;
};

}  // namespace ergmpi
