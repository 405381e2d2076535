#pragma once

#include <string>
#include <vector>

// What the text, the report and the export know of the models of structure.

namespace ergmpi {

class Group;
class Json;
class Page;
struct TableLayout;

std::string mixing_text(const Group& result);
void add_mixing_json(const Group& result, Json& json);
void report_mixing(const Group& result, Page& page);

std::string blocks_text(const Group& result);
void add_blocks_json(const Group& result, Json& json);
void report_blocks(const Group& result, Page& page);

std::string layers_text(const Group& result);
void add_layers_json(const Group& result, Json& json);
void report_layers(const Group& result, Page& page);

std::string embedding_text(const Group& result);
void add_embedding_json(const Group& result, Json& json);
void report_embedding(const Group& result, Page& page);

std::vector<TableLayout> structure_layouts();

}  // namespace ergmpi
