#include "io/input/labels.hpp"

#include "engine/support/random.hpp"

namespace ergmpi::input {
namespace {

constexpr std::uint64_t hashed = std::uint64_t{1} << 63;

/// A text of up to 7 bytes is its own key, so finding it never touches `texts_`. Any other has a hash.
std::uint64_t key_of(std::string_view text) {
  if (text.size() > 7) return std::hash<std::string_view>{}(text) | hashed;
  std::uint64_t key = text.size();
  for (const char letter : text) key = (key << 8) | static_cast<unsigned char>(letter);
  return key;
}

}  // namespace

Label Labels::find(std::string_view text) const { return slots_[slot_of(text, key_of(text))].label; }

void Labels::prefetch(std::string_view text) const {
  __builtin_prefetch(&slots_[Seed::scramble(key_of(text)) & (slots_.size() - 1)]);
}

Label Labels::add(std::string_view text) {
  if (2 * texts_.size() >= slots_.size()) grow();
  const std::uint64_t key = key_of(text);
  Slot& slot = slots_[slot_of(text, key)];
  if (slot.label == absent) {
    slot = {key, static_cast<Label>(texts_.size())};
    texts_.emplace_back(text);
  }
  return slot.label;
}

std::size_t Labels::slot_of(std::string_view text, std::uint64_t key) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = Seed::scramble(key) & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.label == absent || (slot.key == key && (key < hashed || texts_[slot.label] == text))) return at;
  }
}

void Labels::grow() {
  std::vector<Slot> old(2 * slots_.size());
  old.swap(slots_);
  const std::size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.label == absent) continue;
    std::size_t at = Seed::scramble(slot.key) & mask;
    while (slots_[at].label != absent) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

}  // namespace ergmpi::input
