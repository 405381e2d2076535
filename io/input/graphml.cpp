#include "io/input/graphml.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "io/input/column_names.hpp"
#include "io/input/graphml_parser.hpp"

namespace ergmpi::input {
namespace {

struct KeyColumn {
  Label key;
  std::string name;
};

/// The named keys that are declared for the `items`, or that one of them uses.
std::vector<KeyColumn> key_columns(const GraphmlDocument& document, const std::vector<GraphmlItem>& items,
                                   std::string_view domain) {
  std::vector<bool> used(document.keys.size());
  for (const GraphmlItem& item : items) {
    for (const auto& datum : item.data) used[datum.first] = true;
  }
  std::vector<KeyColumn> columns;
  for (Label key = 0; key < document.keys.size(); ++key) {
    const GraphmlKey& declared = document.keys[key];
    const bool applies = declared.domain == domain || (used[key] && declared.domain != "graph");
    if (applies && !declared.name.empty()) columns.push_back({key, declared.name});
  }
  require_memory(static_cast<double>(columns.size() * items.size() * sizeof(std::string)), "The GraphML attributes");
  return columns;
}

std::string_view datum(const GraphmlDocument& document, const GraphmlItem& item, Label key) {
  const auto found = std::partition_point(item.data.begin(), item.data.end(), [&](auto& d) { return d.first < key; });
  return found != item.data.end() && found->first == key ? found->second : document.keys[key].fallback;
}

/// The label for each node id. igraph numbers its nodes n0, n1, ... and keeps their labels in an attribute.
std::vector<std::string> node_labels(const GraphmlDocument& document, const std::vector<KeyColumn>& columns) {
  std::vector<std::string> labels = document.node_ids.texts();
  if (labels[document.nodes.front().nodes[0]] != "n0") return labels;
  for (const std::string_view name : {"name", "vertex.names", "id", "label"}) {
    const auto column = std::find_if(columns.begin(), columns.end(), [&](const auto& c) { return c.name == name; });
    if (column == columns.end()) continue;
    Labels distinct;
    for (const GraphmlItem& node : document.nodes) distinct.add(trimmed(datum(document, node, column->key)));
    if (distinct.size() < document.nodes.size() || distinct.has("")) continue;
    for (const GraphmlItem& node : document.nodes) labels[node.nodes[0]] = datum(document, node, column->key);
    break;
  }
  return labels;
}

void add_mode_column(std::vector<KeyColumn>& columns) {
  for (const std::string_view name : {"mode", "bipartite", "type"}) {
    const auto found = std::find_if(columns.begin(), columns.end(), [&](auto& c) { return same_name(c.name, name); });
    if (found == columns.end()) continue;
    if (name != "mode") columns.push_back({found->key, "mode"});
    return;
  }
}

}  // namespace

GraphTables read_graphml(const std::string& path, bool directed, bool bipartite) {
  const GraphmlDocument document = parse_graphml(path);
  if (directed && document.has_undirected_edge) {
    throw InputError(fmt::format("{} has undirected edges, so it cannot be read as --directed.", path));
  }
  std::vector<KeyColumn> node_columns = key_columns(document, document.nodes, "node");
  if (bipartite) add_mode_column(node_columns);
  const std::vector<std::string> labels = node_labels(document, node_columns);
  const auto tabulate = [&](const std::vector<GraphmlItem>& items, const std::vector<std::string_view>& first_names,
                            const std::vector<KeyColumn>& columns) {
    Table table(path);
    for (const std::string_view name : first_names) table.add_cell(name);
    for (const KeyColumn& column : columns) table.add_cell(column.name);
    table.end_row(1);
    for (const GraphmlItem& item : items) {
      for (std::size_t end = 0; end < first_names.size(); ++end) table.add_cell(labels[item.nodes[end]]);
      for (const KeyColumn& column : columns) table.add_cell(datum(document, item, column.key));
      table.end_row(item.line);
    }
    return table;
  };
  return {tabulate(document.nodes, {"node id"}, node_columns),
          tabulate(document.edges, {"source id", "target id"}, key_columns(document, document.edges, "edge"))};
}

}  // namespace ergmpi::input
