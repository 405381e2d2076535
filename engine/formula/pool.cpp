#include "engine/formula/pool.hpp"

#include "engine/network/parts.hpp"

namespace ergmpi {

Pool::Pool(const Network& whole) : parts_(whole.parts), networks_(split_network(whole)) {
  for (std::uint32_t part = 0; part < networks_.size(); ++part) {
    networks_[part].pool = this;
    if (part >= parts_.given && networks_[part].shape.dyad_count() > 0) modelled_.push_back(part);
  }
}

}  // namespace ergmpi
