#pragma once

#include <optional>

#include "drivers/frame/options.hpp"
#include "engine/estimation/fit.hpp"
#include "engine/gof/gof.hpp"

namespace ergmpi {

OptionGroup estimation_options();
/// Throws an InputError for options that suit no model.
void refuse_contradictions(const Options& options);

/// A fit, and the goodness of fit that may follow it.
struct FitPlan {
  FitOptions fit;
  bool gof = false;
  std::string tables;
  std::size_t gof_draws = 0;

  /// Empty if goodness of fit was not asked for, or there is no estimate to judge.
  [[nodiscard]] std::optional<GofOptions> gof_after(const Fit& result) const;
  void serialize(auto& archive) { archive(fit, gof, tables, gof_draws); }
};

/// Throws an InputError if the options do not suit the model, so that no computing starts in vain.
FitPlan read_fit_plan(const Options& options, const Model& model, const ChainOptions& sampling, Observer& observer);

}  // namespace ergmpi
