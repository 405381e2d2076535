#include "io/input/dyad_file.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/input/matrix.hpp"
#include "io/input/matrix_layout.hpp"
#include "io/input/pair_list.hpp"
#include "io/input/read_table.hpp"
#include "io/text/number_text.hpp"

namespace ergmpi::input {

DyadFile::DyadFile(const std::string& path, const NetworkSource& source, Directory& directory, Observer& observer) {
  Table table = read_table(path, source.format, Columns::several, observer);
  try {
    if (is_matrix(table, directory)) {
      read_full_matrix(table, source, directory, observer);
    } else {
      read_list(std::move(table), source, directory, observer);
    }
  } catch (const InputError& error) {
    fault_ = error.what();
  }
  if (relation_.levels.empty()) {
    std::vector<Label> first_labels;
    first_labels.reserve(relation_.pairs.size());
    for (const LabelPair& pair : relation_.pairs) first_labels.push_back(pair.from);
    groups_ = group_by(first_labels, directory.actors().size());
  }
}

void DyadFile::read_list(Table table, const NetworkSource& source, Directory& directory, Observer& observer) {
  const PairList list(std::move(table), std::nullopt, directory, observer);
  relation_ = list.relation(directory);
  std::vector<std::size_t> columns = list.other_columns();
  const auto level_column = list.sheet().find(source.level_column());
  if (level_column) {
    std::erase(columns, *level_column);
  } else if (!source.level_column().empty() && columns.size() > 1 && list.sheet().names[0] == "V1") {
    throw InputError(
        fmt::format("{} needs a header, to say if a column is '{}'.", relation_.source, source.level_column()));
  }
  relation_.columns.push_back(columns.empty() ? PairValues{"", std::vector<double>(relation_.pairs.size(), 1), ""}
                                              : list.values(columns.front()));
  lists_values_ = !columns.empty();
  if (columns.size() > 1) {
    observer.note(fmt::format("{}: the values are the column '{}'.", relation_.source, relation_.columns[0].name));
  }
  if (!level_column || relation_.pairs.empty()) return;
  Labels levels = directory.levels;  // the file may span more networks than the ties do
  relation_.levels = list.levels(*level_column, levels);
  groups_ = group_by(relation_.levels, directory.levels.size());
  if (std::all_of(groups_.begin(), groups_.end(), [](const auto& group) { return group.empty(); })) {
    throw InputError(fmt::format("{}: '{}' is none of the networks ({}).", list.sheet().where(0, *level_column),
                                 levels[relation_.levels[0]], list_names(directory.levels.texts())));
  }
}

void DyadFile::read_full_matrix(const Table& table, const NetworkSource& source, Directory& directory,
                                Observer& observer) {
  relation_ = read_matrix(table, {source.directed(), source.bipartite(), std::nullopt, true}, directory, observer);
  std::vector<std::string> others;
  const std::size_t first_row = table.rows() - relation_.axes[0].size();
  for (std::size_t row = 0; row < relation_.axes[0].size(); ++row) {
    if (relation_.axes[0][row] == Labels::absent) others.emplace_back(table.cell(first_row + row, 0));
  }
  if (const Label absent = first_uncovered(relation_, directory.actors().size()); absent != Labels::absent) {
    const std::string& actor = directory.actors()[absent];
    throw InputError(fmt::format("{} has no row or column for the actor '{}'.{}", table.source(), actor,
                                 others.empty() ? "" : fmt::format(" It has the unknown {}.", list_names(others))));
  }
  if (!others.empty()) {
    observer.warn(fmt::format("{} also covers {}, not in {}; they are left out.", table.source(), list_names(others),
                              directory.source()));
  }
}

std::vector<Placed> DyadFile::place(Label level, const Roster& roster) const {
  if (!relation_.levels.empty()) return place_pairs(relation_, groups_[level], roster);
  std::vector<std::uint32_t> chosen;
  for (const Member& member : roster.members()) {
    chosen.insert(chosen.end(), groups_[member.label].begin(), groups_[member.label].end());
  }
  return place_pairs(relation_, chosen, roster);
}

Covariate DyadFile::covariate(const std::string& name, Label level, const Roster& roster) {
  if (!fault_.empty()) return {name, {}, {}, fault_};
  const std::vector<Placed> placed = place(level, roster);
  if (lists_values_) unlisted_dyads_ += roster.shape().dyad_count() - distinct_dyads(placed).size();
  Covariate covariate = make_covariate(relation_, relation_.columns.front(), placed, roster);
  covariate.name = name;
  return covariate;
}

void DyadFile::warn_of_gaps(Observer& observer) const {
  if (unlisted_dyads_ == 0) return;
  observer.warn(fmt::format("{} has no row for {}; the covariate is 0 there.", relation_.source,
                            counted(unlisted_dyads_, "dyad")));
}

std::vector<Dyad> DyadFile::dyads(Label level, const Roster& roster) const {
  if (!fault_.empty()) throw InputError(fault_);
  return distinct_dyads(place(level, roster));
}

}  // namespace ergmpi::input
