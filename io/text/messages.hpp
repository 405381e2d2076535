#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/observer.hpp"

namespace ergmpi {

/// What a run has said, each thing once, to be kept with its result.
struct Messages {
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  void serialize(auto& archive) { archive(notes, warnings); }
};

/// Keeps what it hears, dropping repeats.
class Transcript : public Observer {
 public:
  void note(std::string_view text) override { keep(messages_.notes, text); }
  void warn(std::string_view text) override { keep(messages_.warnings, text); }

  [[nodiscard]] const Messages& messages() const { return messages_; }

 protected:
  /// Returns whether the text is new.
  bool keep(std::vector<std::string>& said, std::string_view text) {
    const bool is_new = heard_.emplace(text).second;
    if (is_new) said.emplace_back(text);
    return is_new;
  }

  Messages messages_;

 private:
  std::set<std::string> heard_;
};

}  // namespace ergmpi
