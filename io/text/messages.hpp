#pragma once

#include <string>
#include <vector>

namespace ergmpi {

/// What a run has said, each thing once, to be kept with its result.
struct Messages {
  std::vector<std::string> notes;
  std::vector<std::string> warnings;

  void serialize(auto& archive) { archive(notes, warnings); }
};

}  // namespace ergmpi
