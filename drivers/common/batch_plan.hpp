#pragma once

#include <string>
#include <vector>

#include "drivers/common/dry_run.hpp"
#include "engine/model/model.hpp"
#include "io/result/model_record.hpp"

namespace ergmpi {

/// One model of one network, checked but not yet fitted.
struct BatchEntry {
  std::string name;
  std::size_t network = 0;
  ModelRecord model;
  FitPlan plan;
  Demand demand;
  std::string error;  ///< why it is refused; otherwise empty
};

struct BatchPlan {
  std::vector<NamedNetwork> networks;
  std::vector<BatchEntry> entries;  ///< network after network

  [[nodiscard]] ModelSpec spec(const BatchEntry& entry) const {
    return {networks[entry.network].network, entry.model.formula, entry.model.constraints};
  }
};

std::size_t count_batch_models(const Options& options);

/// Warns of each fit that is refused, and throws an InputError if all are.
BatchPlan read_batch_plan(const Options& options, Session& session);

}  // namespace ergmpi
