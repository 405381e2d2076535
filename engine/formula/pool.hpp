#pragma once

#include <any>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "engine/network/network.hpp"

namespace ergmpi {

/// Networks to which one formula is bound, one after another. Its terms find here what must be the same in all.
class Pool {
 public:
  /// Splits a joined network. Those that are only conditioned on, or have no dyad, are not modelled.
  explicit Pool(const Network& whole);
  Pool(const Pool&) = delete;  // the networks point here
  Pool& operator=(const Pool&) = delete;

  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] std::span<Network> networks() { return networks_; }
  [[nodiscard]] std::span<const Network> networks() const { return networks_; }
  [[nodiscard]] std::span<const std::uint32_t> modelled() const { return modelled_; }

  /// `make()`, called only for the first network that asks with this key.
  template <class Shared>
  const Shared& shared(const std::string& key, const auto& make) const {
    std::any& kept = shared_[key];
    if (!kept.has_value()) kept = Shared(make());
    return std::any_cast<const Shared&>(kept);
  }

 private:
  const Parts& parts_;
  std::vector<Network> networks_;
  std::vector<std::uint32_t> modelled_;
  mutable std::map<std::string, std::any> shared_;
};

}  // namespace ergmpi
