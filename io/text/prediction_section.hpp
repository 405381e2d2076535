#pragma once

#include <string>
#include <vector>

#include "engine/prediction/prediction.hpp"
#include "io/result/group.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

struct TitledTable {
  std::string title;
  TextTable table;
};

/// The marginal effects, the stated changes and the dyads, or the likeliest of them if they are many.
std::vector<TitledTable> prediction_tables(const Group& result, const Prediction& prediction);

}  // namespace ergmpi
