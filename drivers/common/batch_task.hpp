#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "drivers/common/fit_options.hpp"
#include "engine/model/model.hpp"
#include "io/text/messages.hpp"

namespace ergmpi {

/// All that one fit of a batch yields.
struct BatchOutcome {
  std::string error;  ///< why it was refused; otherwise empty
  Fit fit;
  std::optional<Gof> gof;
  std::vector<TieList> networks;  ///< behind the goodness of fit
  Messages messages;

  void serialize(auto& archive) { archive(error, fit, gof, networks, messages); }
};

/// Runs one fit of a batch. Only its progress is passed on; what else it says is kept in the outcome.
BatchOutcome fit_batch_entry(ModelSpec spec, const FitPlan& plan, Team& team,
                             const std::function<void(std::string_view stage, double done)>& progress);

/// The fits of a batch share nothing.
struct NoContext {
  void serialize(auto& /*archive*/) {}
};

struct BatchTask {
  ModelSpec spec;
  FitPlan plan;

  BatchOutcome operator()(const NoContext& /*context*/) const;
  void serialize(auto& archive) { archive(spec, plan); }
};

}  // namespace ergmpi
