#pragma once

#include <string>

#include "io/result/model_record.hpp"
#include "io/text/json.hpp"

namespace ergmpi {

/// For `stats`, which prints without a file unless it is asked for one.
std::string statistics_text(const Statistics& statistics);
void add_statistics_json(const Statistics& statistics, Json& json);

}  // namespace ergmpi
