#include "io/text/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace ergmpi {

Json::Json(double number) {
  if (std::isinf(number)) {
    text_ = number > 0 ? R"("Inf")" : R"("-Inf")";
  } else {
    text_ = nlohmann::json(number).dump();
  }
}

// ASCII alone, so that no character of a user's can reach a terminal as a control.
Json::Json(std::string_view text)
    : text_(nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)) {}

Json& Json::add(std::string_view name, const Json& value) { return insert_last(Json(name).text_ + ": " + value.text_); }

Json& Json::push(const Json& item) { return insert_last(item.text_); }

Json Json::from_text(std::string text) {
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json& Json::insert_last(std::string_view text) {
  if (text_.size() > 2) text_.insert(text_.size() - 1, ", ");
  text_.insert(text_.size() - 1, text);
  return *this;
}

}  // namespace ergmpi
