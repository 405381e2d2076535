#include "io/input/tie_file.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "io/input/column_names.hpp"
#include "io/input/dyad_attribute.hpp"
#include "io/input/matrix.hpp"
#include "io/text/number_text.hpp"

namespace ergmpi::input {
namespace {

/// A table of all pairs, given as a list of ties, would be a complete network.
void warn_of_zero_weights(const Relation& ties, Observer& observer) {
  for (const PairValues& column : ties.columns) {
    if (!is_one_of(column.name, "weight value tie edge link count freq n v3")) continue;
    const auto zeros = static_cast<std::size_t>(std::count(column.numbers.begin(), column.numbers.end(), 0.0));
    if (zeros == 0) continue;
    observer.warn(
        fmt::format("Every row of {0} is a tie, even the {1} where '{2}' is 0. If 0 means no tie, give "
                    "--tie {2}.",
                    ties.source, counted(zeros, "row"), column.name));
  }
}

void warn_of_absent_actors(const Relation& matrix, const Directory& directory, Observer& observer) {
  if (const Label absent = first_uncovered(matrix, directory.actors().size()); absent != Labels::absent) {
    observer.warn(fmt::format("{} leaves out actors of {}, such as '{}'; they have no ties.", matrix.source,
                              directory.source(), directory.actors()[absent]));
  }
}

/// 1 for a binary tie, whatever its weight, so that rows which agree on the tie do not conflict.
PairValues tie_states(PairValues values, const Relation& ties, const NetworkSource& source, const Labels& actors) {
  if (!values.fault.empty()) throw InputError(values.fault);
  for (std::size_t pair = 0; pair < values.numbers.size(); ++pair) {
    double& number = values.numbers[pair];
    if (source.response.empty() && std::abs(number) > 0) number = 1;
    const auto [from, to, line] = ties.pairs[pair];
    if (!source.objection_to || std::isnan(number) || (from == to && !source.bipartite())) continue;
    if (const std::string objection = source.objection_to(number); !objection.empty()) {
      throw InputError(fmt::format("{}, column '{}': the value {} of '{}' and '{}' {}.", ties.where(pair), values.name,
                                   number, actors[from], actors[to], objection));
    }
  }
  return values;
}

void count_repeats(const Relation& ties, std::span<const Placed> placed, SetAside& set_aside) {
  for (std::size_t first = 0, at = 0; first < placed.size(); first = at) {
    bool mirrored = false;
    for (at = first + 1; at < placed.size() && placed[at].dyad == placed[first].dyad; ++at) {
      const bool mirrors = !mirrored && ties.pairs[placed[at].pair].from != ties.pairs[placed[first].pair].from;
      ++(mirrors ? set_aside.mirrored : set_aside.repeated);
      mirrored = mirrored || mirrors;
    }
  }
}

}  // namespace

TieFile::TieFile(Table table, const NetworkSource& source, Directory& directory, Observer& observer) {
  if (source.matrix.empty()) {
    const bool needs_names = !source.tie.empty() || !source.level_column().empty() || !source.graphml.empty();
    const bool plain_third_column = same_name(source.tie, "V3") && source.level_column().empty();
    const auto header = needs_names && !plain_third_column ? source.format.header.value_or(true) : source.format.header;
    read_list(PairList(std::move(table), header, directory, observer), source, directory, observer);
    return;
  }
  relation_ = read_matrix(table, {source.directed(), source.bipartite(), source.format.header}, directory, observer);
  warn_of_absent_actors(relation_, directory, observer);
  states_ = tie_states(relation_.columns.front(), relation_, source, directory.actors());
  const std::vector<double>& weights = relation_.columns.front().numbers;
  if (std::all_of(weights.begin(), weights.end(), [](double weight) { return weight == 1 || std::isnan(weight); })) {
    relation_.columns.clear();
  } else if (source.response.empty()) {
    observer.note(fmt::format("{}: every value but 0 is a tie; the values are the covariate 'weight'.", source.matrix));
  }
}

void TieFile::read_list(PairList list, const NetworkSource& source, Directory& directory, Observer& observer) {
  const Sheet& sheet = list.sheet();
  std::vector<std::size_t> columns = list.other_columns();
  require_memory(static_cast<double>(list.rows().size() * (columns.size() + 2) * 3 * sizeof(double)),
                 sheet.table.source());
  relation_ = list.relation(directory);
  if (!source.level_column().empty()) {
    const std::size_t column =
        list.require(source.level_column(), source.by.empty() ? source.time_option : source.by_option);
    relation_.levels = list.levels(column, directory.levels);
    std::erase(columns, column);
  }
  for (const std::size_t column : columns) relation_.columns.push_back(list.values(column));
  if (source.tie.empty()) {
    warn_of_zero_weights(relation_, observer);
  } else {
    states_ = tie_states(list.values(list.require(source.tie, source.response.empty() ? "--tie" : "--response")),
                         relation_, source, directory.actors());
  }
  if (source.dyads.empty()) return;
  attribute_columns_ = columns;
  for (const std::size_t column : columns) attribute_styles_.push_back(sheet.style(column));
  dyad_table_ = std::move(list);
}

void TieFile::check_ends(std::uint32_t pair, const Roster& roster, SetAside& set_aside) const {
  const LabelPair& labels = relation_.pairs[pair];
  const auto [tail, head] = roster.ends(labels);
  if (tail == Roster::nobody || head == Roster::nobody) {
    throw InputError(fmt::format("{}: --nodes does not list the actor '{}' for this row's network.",
                                 relation_.where(pair), roster.text(tail == Roster::nobody ? labels.from : labels.to)));
  }
  const bool tied = !states_ || std::abs(states_->numbers[pair]) > 0;
  if (!tied || roster.shape().can_tie(tail, head)) return;
  if (tail != head) {
    throw InputError(fmt::format("{}: {} are of the same mode, so they cannot have a tie.", relation_.where(pair),
                                 roster.describe(labels)));
  }
  ++set_aside.loops;
}

void TieFile::fill(Network& network, std::span<const std::uint32_t> chosen, const Roster& roster,
                   SetAside& set_aside) const {
  for (const std::uint32_t pair : chosen) check_ends(pair, roster, set_aside);
  const std::vector<Placed> placed = place_pairs(relation_, chosen, roster);
  count_repeats(relation_, placed, set_aside);
  network.ties = distinct_dyads(placed);
  set_aside.unlisted_dyads += network.shape.dyad_count() - network.ties.size();
  if (states_) {
    const Covariate merged = merge_values(relation_, *states_, placed, roster);
    if (!merged.fault.empty()) throw InputError(merged.fault);
    network.ties.clear();
    for (std::size_t at = 0; at < merged.dyads.size(); ++at) {
      (std::isnan(merged.values[at]) ? network.missing : network.ties).push_back(merged.dyads[at]);
      if (network.response.valued() && !std::isnan(merged.values[at]))
        network.response.values.push_back(merged.values[at]);
    }
  }
  for (const PairValues& column : relation_.columns) {
    network.covariates.push_back(make_covariate(relation_, column, placed, roster));
  }
  if (!dyad_table_) return;
  for (std::size_t at = 0; at < attribute_columns_.size(); ++at) {
    const DyadColumn column{&*dyad_table_, &relation_, attribute_columns_[at], &attribute_styles_[at]};
    network.attributes.push_back(dyad_attribute(column, chosen, roster));
  }
}

}  // namespace ergmpi::input
