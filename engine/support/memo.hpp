#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

namespace ergmpi {

/// Costly things that follow from an immutable owner, each built by the first thread that asks for it.
class Memo {
 public:
  template <class Derived, class Owner>
  const Derived& get(const Owner& owner) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const void>& built = built_[typeid(Derived)];
    if (!built) built = std::make_shared<const Derived>(owner);
    return *static_cast<const Derived*>(built.get());
  }

 private:
  mutable std::recursive_mutex mutex_;
  mutable std::map<std::type_index, std::shared_ptr<const void>> built_;
};

}  // namespace ergmpi
