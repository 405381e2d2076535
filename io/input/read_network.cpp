#include "io/input/read_network.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

#include "engine/network/level_order.hpp"
#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "io/input/check_source.hpp"
#include "io/input/dyad_file.hpp"
#include "io/input/membership.hpp"
#include "io/input/network_files.hpp"
#include "io/text/number_text.hpp"

namespace ergmpi::input {
namespace {

/// Adds attributes or covariates from files of their own. They take the place of tie columns with the same names.
template <typename Named>
void add_or_replace(std::vector<Named>& all, std::vector<Named> added) {
  Labels names;
  for (const Named& named : added) names.add(named.name);
  std::erase_if(all, [&](const Named& named) { return names.has(named.name); });
  std::move(added.begin(), added.end(), std::back_inserter(all));
}

void mark_unobserved(Network& network, const std::vector<Dyad>& dyads, SetAside& set_aside) {
  const auto is_unobserved = [&](Dyad tie) { return std::binary_search(dyads.begin(), dyads.end(), tie); };
  std::vector<double>& values = network.response.values;
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (is_unobserved(network.ties[at])) values[at] = 0;
  }
  std::erase(values, 0);
  set_aside.unobserved_ties += std::erase_if(network.ties, is_unobserved);
  std::vector<Dyad> missing;
  std::set_union(network.missing.begin(), network.missing.end(), dyads.begin(), dyads.end(),
                 std::back_inserter(missing));
  network.missing = std::move(missing);
}

/// Puts each network together from the files that they share.
class Assembly {
 public:
  Assembly(const NetworkSource& source, Observer& observer)
      : source_(&source),
        files_(read_network_files(source, observer)),
        roster_(files_.directory.actors(), source.directed()) {
    for (const CovariateSource& covariate : source.covariates) {
      covariates_.emplace_back(covariate.path, source, files_.directory, observer);
    }
    if (!source.missing.empty()) missing_.emplace(source.missing, source, files_.directory, observer);
    const Relation& ties = files_.ties.relation();
    if (source.level_column().empty()) {
      files_.directory.levels.add("");
      pairs_.emplace_back(ties.pairs.size());
      std::iota(pairs_[0].begin(), pairs_[0].end(), 0);
    } else {
      pairs_ = group_by(ties.levels, levels().size());
    }
    if (pairs_.empty()) throw InputError(fmt::format("{} has no rows, so it holds no networks.", ties.source));
    if (files_.nodes && !files_.nodes->levels().empty()) node_rows_ = group_by(files_.nodes->levels(), levels().size());
    if (all_share_actors()) {
      const std::size_t columns = 1 + (files_.nodes ? files_.nodes->sheet().names.size() : 0) +
                                  (source.dyads.empty() ? 0 : ties.columns.size());
      require_memory(static_cast<double>(levels().size() * files_.members.size() * columns * sizeof(std::string)),
                     fmt::format("{} of {} actors", counted(levels().size(), "network"), files_.members.size()));
    }
  }

  [[nodiscard]] const Labels& levels() const { return files_.directory.levels; }

  Network network(Label level, SetAside& set_aside) {
    seat(level);
    Network network;
    network.shape = roster_.shape();
    network.response = {source_->response, source_->reference, {}};
    network.labels.reserve(network.shape.actors);
    for (const Member& member : roster_.members()) network.labels.push_back(roster_.text(member.label));
    files_.ties.fill(network, pairs_[level], roster_, set_aside);
    if (missing_) mark_unobserved(network, missing_->dyads(level, roster_), set_aside);
    if (files_.nodes) add_or_replace(network.attributes, files_.nodes->attributes(roster_.members()));
    std::vector<Covariate> covariates;
    covariates.reserve(covariates_.size());
    for (const CovariateSource& named : source_->covariates) {
      covariates.push_back(covariates_[covariates.size()].covariate(named.name, level, roster_));
    }
    add_or_replace(network.covariates, std::move(covariates));
    return network;
  }

  void warn_of_gaps(Observer& observer) const {
    for (const DyadFile& covariate : covariates_) covariate.warn_of_gaps(observer);
  }

 private:
  [[nodiscard]] bool all_share_actors() const { return files_.nodes ? node_rows_.empty() : source_->by.empty(); }

  [[nodiscard]] std::vector<Member> members(Label level) const {
    if (all_share_actors()) return files_.members;
    if (!files_.nodes) {
      return members_of_pairs(files_.ties.relation(), pairs_[level], source_->bipartite(), files_.directory.actors());
    }
    std::vector<Member> members;
    members.reserve(node_rows_[level].size());
    for (const std::uint32_t row : node_rows_[level]) members.push_back(files_.members[row]);
    return members;
  }

  void seat(Label level) {
    if (const auto twice = roster_.seat(members(level)); twice && files_.nodes) {
      const Table& table = files_.nodes->sheet().table;
      throw InputError(fmt::format("{}: the actor '{}' is already on line {}.", table.where((*twice)[1].row),
                                   roster_.text((*twice)[1].label), table.line((*twice)[0].row)));
    }
    if (source_->bipartite() && !roster_.shape().bipartite()) {
      throw InputError(fmt::format("{} does not have actors of both modes for the network '{}'.",
                                   files_.directory.source(), levels()[level]));
    }
  }

  const NetworkSource* source_;
  NetworkFiles files_;
  Roster roster_;
  std::vector<DyadFile> covariates_;
  std::optional<DyadFile> missing_;
  std::vector<std::vector<std::uint32_t>> pairs_;      ///< by level
  std::vector<std::vector<std::uint32_t>> node_rows_;  ///< by level; empty if the actors have none
};

}  // namespace
}  // namespace ergmpi::input

namespace ergmpi {

std::vector<NamedNetwork> read_networks(const NetworkSource& source, Observer& observer) {
  input::check_source(source);
  input::Assembly assembly(source, observer);
  const std::vector<std::string>& names = assembly.levels().texts();
  std::vector<NamedNetwork> networks;
  input::SetAside set_aside;
  for (const input::Label level : level_order(std::vector<std::string_view>(names.begin(), names.end()))) {
    networks.push_back({names[level], assembly.network(level, set_aside)});
  }
  input::report_reading(networks, set_aside, source, observer);
  assembly.warn_of_gaps(observer);
  return networks;
}

Network read_network(const NetworkSource& source, Observer& observer) {
  if (!source.level_column().empty())
    throw InputError("This command reads one network, so it takes no --by or --time.");
  Network network = std::move(read_networks(source, observer).front().network);
  if (network.shape.actors < 2) throw InputError("The network has only 1 actor, but it needs at least 2.");
  return network;
}

}  // namespace ergmpi
