#include "io/input/labels.hpp"

namespace ergmpi::input {
namespace {

std::uint32_t hash_of(std::string_view text) { return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text)); }

}  // namespace

Label Labels::find(std::string_view text) const { return slots_[slot_of(text, hash_of(text))].label; }

Label Labels::add(std::string_view text) {
  if (2 * texts_.size() >= slots_.size()) grow();
  const std::uint32_t hash = hash_of(text);
  Slot& slot = slots_[slot_of(text, hash)];
  if (slot.label == absent) {
    slot = {hash, static_cast<Label>(texts_.size())};
    texts_.emplace_back(text);
  }
  return slot.label;
}

std::size_t Labels::slot_of(std::string_view text, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.label == absent || (slot.hash == hash && texts_[slot.label] == text)) return at;
  }
}

void Labels::grow() {
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  for (const Slot slot : old) {
    if (slot.label != absent) slots_[slot_of(texts_[slot.label], slot.hash)] = slot;
  }
}

}  // namespace ergmpi::input
