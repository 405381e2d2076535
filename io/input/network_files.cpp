#include "io/input/network_files.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <numeric>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "io/input/cells.hpp"
#include "io/input/graphml.hpp"
#include "io/input/lookalikes.hpp"
#include "io/input/membership.hpp"
#include "io/input/read_table.hpp"
#include "io/text/number_text.hpp"

namespace ergmpi::input {
namespace {

struct SourceTables {
  std::optional<Table> ties;
  std::optional<Table> nodes;
};

SourceTables read_source_tables(const NetworkSource& source, Observer& observer) {
  SourceTables tables;
  if (!source.graphml.empty()) {
    GraphTables graph = read_graphml(source.graphml, source.directed(), source.bipartite());
    tables = {std::move(graph.edges), std::move(graph.nodes)};
  }
  for (const std::string& path : {source.edges, source.matrix, source.dyads}) {
    if (!path.empty()) tables.ties = read_table(path, source.format, Columns::several, observer);
  }
  if (!source.nodes.empty()) tables.nodes = read_table(source.nodes, source.format, Columns::one_or_more, observer);
  return tables;
}

/// Cells that hold labels with or without row names: the top row of a matrix, the second column of a list.
Labels some_labels(const Table& ties, bool matrix) {
  Labels labels;
  const std::size_t count = matrix ? ties.fields(0) : ties.sample_rows();
  const std::size_t second_column = left_margin(ties) + 1;
  for (std::size_t at = 1; at < count; ++at) labels.add(matrix ? ties.cell(0, at) : ties.cell(at, second_column));
  return labels;
}

/// Surveys write NA where nobody was named. Among codes of two letters it is Namibia.
void refuse_missing_ends(const Relation& ties, const Labels& labels) {
  const std::vector<std::string>& texts = labels.texts();
  const auto mark = std::find_if(texts.begin(), texts.end(), is_missing);
  const auto is_code = [](const std::string& label) {
    return label.size() == 2 && std::isupper(static_cast<unsigned char>(label[1])) != 0;
  };
  if (mark == texts.end() || std::all_of(texts.begin(), texts.end(), is_code)) return;
  const Label label = labels.find(*mark);
  const auto pair = std::find_if(ties.pairs.begin(), ties.pairs.end(),
                                 [&](LabelPair ends) { return ends.from == label || ends.to == label; });
  throw InputError(
      fmt::format("{}, line {}: '{}' may be an actor or a missing value. Delete the row if it is no tie, or list the "
                  "actors with --nodes.",
                  ties.source, pair->line, *mark));
}

void take_members_from_ties(NetworkFiles& files, const NetworkSource& source, Observer& observer) {
  const Relation& ties = files.ties.relation();
  const Labels& labels = files.directory.actors();
  if (labels.size() == 0) throw InputError(fmt::format("{} names no actors; list them with --nodes.", ties.source));
  if (!ties.is_matrix()) refuse_missing_ends(ties, labels);
  if (source.bipartite()) check_shared_labels(ties, labels, observer);
  std::vector<std::uint32_t> all_pairs(ties.pairs.size());
  std::iota(all_pairs.begin(), all_pairs.end(), 0);
  files.members = members_of_pairs(ties, all_pairs, source.bipartite(), labels);
  const auto is_number = [](const std::string& label) { return parse_number(label).has_value(); };
  const bool numbered = std::all_of(labels.texts().begin(), labels.texts().end(), is_number);
  warn_of_lookalikes(labels, ties.source, observer);
  if (ties.is_matrix() || (numbered && source.by.empty())) files.directory.order = files.members;
  files.directory.close(ties.source);
}

}  // namespace

NetworkFiles read_network_files(const NetworkSource& source, Observer& observer) {
  auto [ties, nodes] = read_source_tables(source, observer);
  NetworkFiles files;
  if (nodes) {
    const Labels labels_in_ties = ties ? some_labels(*ties, !source.matrix.empty()) : Labels();
    files.nodes.emplace(std::move(*nodes), source.level_column(), source.bipartite(), labels_in_ties, files.directory,
                        observer);
  }
  if (ties) files.ties = TieFile(std::move(*ties), source, files.directory, observer);
  if (files.nodes) {
    files.members = files.nodes->members();
    if (source.bipartite() && !files.nodes->has_modes()) {
      assign_modes(files.members, files.ties.relation(), files.directory);
      if (!files.directory.order.empty()) files.directory.order = files.members;
    }
  } else if (source.size) {
    files.directory.add_numbered(*source.size, 0);
    files.directory.close("the actors numbered by --size");
    files.members = files.directory.order;
  } else {
    take_members_from_ties(files, source, observer);
  }
  if (source.size && *source.size != files.members.size()) {
    throw InputError(fmt::format("--size is {}, but {} lists {}.", *source.size, source.nodes,
                                 counted(files.members.size(), "actor")));
  }
  return files;
}

}  // namespace ergmpi::input
