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
  /// The text's number, new if the text is.
  Label add(std::string_view text);

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  [[nodiscard]] const std::string& operator[](Label label) const { return texts_[label]; }
  [[nodiscard]] std::size_t size() const { return texts_.size(); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    Label label = absent;
  };

  /// The slot that holds `text`, or the free one where it belongs.
  [[nodiscard]] std::size_t slot_of(std::string_view text, std::uint32_t hash) const;
  void grow();

  std::vector<std::string> texts_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace ergmpi::input
