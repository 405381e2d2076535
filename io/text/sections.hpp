#pragma once

#include <string>

#include "io/result/group.hpp"
#include "io/text/json.hpp"
#include "io/text/text_table.hpp"

// A result is shown as one section for each group that it has. A section reads only the file, so a fresh run, a rerun
// and `show` print the same. To add one, declare its two functions here and list them in sections.cpp.

namespace ergmpi {

struct GofTable;

/// Every section that the result has.
std::string result_text(const Group& result);
void add_result_json(const Group& result, Json& json);

/// As in "16 actors, 20 ties, undirected".
std::string network_line(const Group& result);
/// The formula, the constraints and the network, a line for each.
std::string model_heading(const Group& result);

std::string statistics_text(const Group& result);
void add_statistics_json(const Group& result, Json& json);

TextTable fit_table(const Group& result);
std::string fit_likelihood_text(const Group& result);
std::string fit_text(const Group& result);
void add_fit_json(const Group& result, Json& json);

TextTable simulation_table(const Group& result);
std::string simulation_text(const Group& result);
void add_simulation_json(const Group& result, Json& json);

Json bins_json(const GofTable& gof);
std::string gof_text(const Group& result);
void add_gof_json(const Group& result, Json& json);

std::string roles_text(const Group& result);
void add_roles_json(const Group& result, Json& json);

std::string prediction_text(const Group& result);
void add_prediction_json(const Group& result, Json& json);

std::string sweep_text(const Group& result);
void add_sweep_json(const Group& result, Json& json);

std::string study_text(const Group& result);
void add_study_json(const Group& result, Json& json);

std::string shard_text(const Group& result);
void add_shard_json(const Group& result, Json& json);

std::string batch_text(const Group& result);
void add_batch_json(const Group& result, Json& json);

}  // namespace ergmpi
