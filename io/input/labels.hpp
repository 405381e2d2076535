#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ergmpi::input {

/// The number of a distinct text, in order of first sight.
using Label = std::uint32_t;

/// Numbers texts, in one flat hash table.
class Labels {
 public:
  static constexpr Label absent = ~Label{0};

  [[nodiscard]] Label find(std::string_view text) const;
  [[nodiscard]] bool has(std::string_view text) const { return find(text) != absent; }
  /// Starts to load the text's slot. A table of a million labels is far larger than the processor's cache.
  void prefetch(std::string_view text) const;
  /// The text's number, new if the text is.
  Label add(std::string_view text);

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] const std::string& operator[](Label label) const { return texts_[label]; }
  [[nodiscard]] std::size_t size() const { return texts_.size(); }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Label label = absent;
  };

  /// The slot that holds `text`, or the free one where it belongs.
  [[nodiscard]] std::size_t slot_of(std::string_view text, std::uint64_t key) const;
  void grow();

  std::vector<std::string> texts_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace ergmpi::input
