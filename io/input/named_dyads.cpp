#include "io/input/named_dyads.hpp"

#include "engine/support/error.hpp"
#include "io/input/dyad_file.hpp"

namespace ergmpi {

std::vector<Dyad> read_named_dyads(const std::string& path, const Network& network, const TextFormat& format,
                                   Observer& observer) {
  const Shape& shape = network.shape;
  input::Directory directory;
  for (Actor actor = 0; actor < shape.actors; ++actor) {
    directory.add_named(network.labels[actor], shape.bipartite() && actor >= shape.first_mode ? 1 : 0);
  }
  directory.close("the network");
  NetworkSource source;
  source.kind = shape.directed ? NetworkKind::directed : NetworkKind::undirected;
  if (shape.bipartite()) source.kind = NetworkKind::bipartite;
  source.format = format;
  const input::DyadFile file(path, source, directory, observer);
  input::Roster roster(directory.actors(), shape.directed);
  roster.seat(directory.order);
  std::vector<Dyad> dyads = file.dyads(0, roster);
  if (dyads.empty()) throw InputError(path + " names no pair of actors that can have a tie.");
  return dyads;
}

}  // namespace ergmpi
