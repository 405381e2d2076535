#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fstream>
#include <string>
#include <vector>

#include "io/input/read_network.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ergmpi {

/// Files to read, the options for them, and what the reader said.
struct Reading : Observer {
  explicit Reading(NetworkKind kind = NetworkKind::undirected) { source.kind = kind; }

  void note(std::string_view text) override { notes += std::string(text) + "\n"; }
  void warn(std::string_view text) override { warnings += std::string(text) + "\n"; }

  Reading& write(std::string& path, const std::string& name, std::string_view text) {
    path = folder / name;
    std::ofstream(path, std::ios::binary) << text;
    return *this;
  }
  Reading& edges(std::string_view text) { return write(source.edges, "edges.csv", text); }
  Reading& nodes(std::string_view text) { return write(source.nodes, "nodes.csv", text); }
  Reading& matrix(std::string_view text) { return write(source.matrix, "matrix.csv", text); }
  Reading& missing(std::string_view text) { return write(source.missing, "missing.csv", text); }
  Reading& graphml(std::string_view text) { return write(source.graphml, "net.graphml", text); }
  Reading& dyads(std::string_view text) {
    source.tie = "tie";
    return write(source.dyads, "dyads.csv", text);
  }
  Reading& covariate(std::string_view text) {
    source.covariates = {{"x", ""}};
    return write(source.covariates[0].path, "x.csv", text);
  }

  Network network() { return read_network(source, *this); }
  std::vector<NamedNetwork> networks() { return read_networks(source, *this); }

  ScratchFolder folder;
  NetworkSource source;
  std::string notes;
  std::string warnings;
};

/// "a-b b-c", or with values "a-b=2 b-c=0.5".
inline std::string spelled(const Network& network, const std::vector<Dyad>& dyads,
                           const std::vector<double>& values = {}) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < dyads.size(); ++at) {
    words.push_back(network.labels[dyads[at].tail] + "-" + network.labels[dyads[at].head]);
    if (!values.empty()) words.back() += fmt::format("={}", values[at]);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

inline std::string ties_of(const Network& network) { return spelled(network, network.ties); }
inline std::string actors_of(const Network& network) { return fmt::format("{}", fmt::join(network.labels, " ")); }

/// The covariate's values, or its fault.
inline std::string covariate_of(const Network& network, std::string_view name = "x") {
  for (const Covariate& covariate : network.covariates) {
    if (covariate.name != name) continue;
    return covariate.fault.empty() ? spelled(network, covariate.dyads, covariate.values) : covariate.fault;
  }
  return "no such covariate";
}

/// The attribute's cells, or its fault.
inline std::string attribute_of(const Network& network, std::string_view name) {
  for (const Attribute& attribute : network.attributes) {
    if (attribute.name != name) continue;
    return attribute.fault.empty() ? fmt::format("{}", fmt::join(attribute.cells, "|")) : attribute.fault;
  }
  return "no such attribute";
}

}  // namespace ergmpi
