#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/network/network.hpp"
#include "engine/support/observer.hpp"
#include "io/input/text_format.hpp"

namespace ergmpi {

enum class NetworkKind : std::uint8_t { unstated, directed, undirected, bipartite };

struct CovariateSource {
  std::string name;
  std::string path;
};

/// Where a network is and how to read it. Each field is the option of that name; an empty text was not given.
struct NetworkSource {
  // Exactly one of these five holds the ties.
  std::string edges;
  std::string matrix;
  std::string dyads;
  std::string graphml;
  std::optional<std::uint64_t> size;

  std::string tie;  ///< the column that says whether a row is a tie
  std::string nodes;
  NetworkKind kind = NetworkKind::unstated;
  std::vector<CovariateSource> covariates;
  std::string missing;
  std::string by;
  std::string time;
  TextFormat format;
  std::string by_option = "--by";      ///< what the command calls it, for messages
  std::string time_option = "--time";  ///< likewise: layers are read as waves are, since they share their actors

  /// If it is not empty, `tie` holds the ties' values, or else the matrix does.
  std::string response{};   // NOLINT(*-redundant-member-init)
  std::string reference{};  // NOLINT(*-redundant-member-init)
  /// Why a tie may not have a value, as in `Reference`; it may be null.
  std::function<std::string(double value)> objection_to = nullptr;

  [[nodiscard]] bool directed() const { return kind == NetworkKind::directed; }
  [[nodiscard]] bool bipartite() const { return kind == NetworkKind::bipartite; }
  /// The column that tells the networks apart; empty if there is one network.
  [[nodiscard]] const std::string& level_column() const { return by.empty() ? time : by; }
};

/// Reads one network and tells the observer what was read and what was set aside. Throws an InputError for a fault in
/// the actors or ties; a fault in an attribute or covariate is kept with it until a term reads it.
Network read_network(const NetworkSource& source, Observer& observer);

/// Reads one network for each level of the `by` or `time` column, in level order. With neither, one unnamed network.
std::vector<NamedNetwork> read_networks(const NetworkSource& source, Observer& observer);

}  // namespace ergmpi
