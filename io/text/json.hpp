#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ergmpi {

/// A JSON value as its text, built from the inside out. Objects keep their order, and adding takes constant time.
class Json {
 public:
  /// null
  Json() = default;
  /// Infinities are "Inf" and "-Inf"; NaN is null.
  Json(double number);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  Json(bool truth) : text_(truth ? "true" : "false") {}
  template <class Whole>
    requires std::is_integral_v<Whole>
  Json(Whole number) : text_(std::to_string(number)) {}
  template <class Item>
  Json(const std::vector<Item>& items) : Json(array()) {
    for (const Item& item : items) push(item);
  }

  static Json object() { return from_text("{}"); }
  static Json array() { return from_text("[]"); }

  /// Adds a field to an object.
  Json& add(std::string_view name, const Json& value);
  /// Adds an item to an array.
  Json& push(const Json& item);

  /// On one line.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static Json from_text(std::string text);
  Json& insert_last(std::string_view text);

  std::string text_ = "null";
};

}  // namespace ergmpi
