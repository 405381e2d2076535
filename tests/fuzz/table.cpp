// A libFuzzer target for the table and network reader. An input is two bytes of options, then the file of ties, the
// table of actors and a covariate, parted by form feeds. It must give sound networks or an InputError.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <functional>

#include "engine/support/error.hpp"
#include "io/input/read_network.hpp"
#include "tests/support/scratch_folder.hpp"

namespace ergmpi {
namespace {

/// Writes the next part of `input` to a file and returns its path, or nothing if the part is empty.
std::string next_file(std::string_view& input, const std::string& name) {
  static const ScratchFolder folder;
  const std::string_view part = input.substr(0, input.find('\f'));
  input.remove_prefix(std::min(input.size(), part.size() + 1));
  if (part.empty()) return {};
  std::ofstream(folder / name, std::ios::binary) << part;
  return folder / name;
}

NetworkSource source_from(std::string_view input) {
  const unsigned layout = static_cast<unsigned char>(input[0]);
  const unsigned flags = static_cast<unsigned char>(input[1]);
  input.remove_prefix(2);
  NetworkSource source;
  *std::array{&source.edges, &source.matrix, &source.dyads, &source.graphml}[layout % 4] = next_file(input, "ties");
  source.kind = std::array{NetworkKind::directed, NetworkKind::undirected, NetworkKind::bipartite}[layout / 4 % 3];
  source.nodes = next_file(input, "nodes");
  if (const std::string path = next_file(input, "x"); !path.empty()) {
    source.covariates = {{"x", path}};
    if ((flags & 1U) != 0) source.missing = path;
  }
  if (!source.dyads.empty()) source.tie = "tie";
  if ((flags & 2U) != 0) ((flags & 4U) != 0 ? source.by : source.time) = "t";
  if ((flags & 8U) != 0) source.format.header = (flags & 16U) != 0;
  return source;
}

bool is_sound(const Network& network) {
  const Shape& shape = network.shape;
  const auto are_canonical = [&](const std::vector<Dyad>& dyads) {
    const auto exists = [&](Dyad dyad) {
      return std::max(dyad.tail, dyad.head) < shape.actors && shape.can_tie(dyad.tail, dyad.head) &&
             shape.dyad(dyad.tail, dyad.head) == dyad;
    };
    return std::all_of(dyads.begin(), dyads.end(), exists) &&
           std::adjacent_find(dyads.begin(), dyads.end(), std::greater_equal()) == dyads.end();
  };
  bool sound = network.labels.size() == shape.actors && are_canonical(network.ties) && are_canonical(network.missing);
  for (const Dyad tie : network.ties) sound &= !std::binary_search(network.missing.begin(), network.missing.end(), tie);
  for (const Attribute& attribute : network.attributes) sound &= attribute.cells.size() == shape.actors;
  for (const Covariate& covariate : network.covariates) {
    sound &= are_canonical(covariate.dyads) && covariate.dyads.size() == covariate.values.size();
  }
  return sound;
}

}  // namespace
}  // namespace ergmpi

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {  // NOLINT(*-naming)
  if (size < 2) return 0;
  ergmpi::Observer silent;
  try {
    for (const auto& named : ergmpi::read_networks(ergmpi::source_from({data, size}), silent)) {
      if (!ergmpi::is_sound(named.network)) std::abort();
    }
  } catch (const ergmpi::InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
