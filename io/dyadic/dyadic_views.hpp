#pragma once

#include <string>
#include <vector>

#include "io/result/group.hpp"

// How /regress, /influence and /ame are shown: as text, as JSON, in a report and as CSV tables.

namespace ergmpi {

class Json;
class Page;
class TextTable;
struct TableLayout;

TextTable regress_table(const Group& result);
/// What follows the table.
std::string regress_footer(const Group& result);
std::string regress_text(const Group& result);
void add_regress_json(const Group& result, Json& json);
void report_regress(const Group& result, Page& page);

TextTable influence_table(const Group& result);
std::string influence_footer(const Group& result);
std::string influence_text(const Group& result);
void add_influence_json(const Group& result, Json& json);
void report_influence(const Group& result, Page& page);

TextTable posterior_table(const Group& result);
TextTable predictive_table(const Group& result);
std::string ame_footer(const Group& result);
std::string ame_text(const Group& result);
void add_ame_json(const Group& result, Json& json);
void report_ame(const Group& result, Page& page);

std::vector<TableLayout> dyadic_layouts();

}  // namespace ergmpi
