#pragma once

#include "engine/companions/tensor/cp_model.hpp"
#include "engine/companions/tensor/sparse_array.hpp"
#include "engine/parallel/team.hpp"

namespace ergmpi {

/// Cross-validates the ranks in five folds, records that in the model, and returns the lowest whose error is within one
/// standard error of the least.
std::size_t choose_rank(const Shared<SparseArray>& array, const CpOptions& options, CpModel& model, Team& team,
                        Observer& observer);

}  // namespace ergmpi
