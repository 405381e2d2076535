#pragma once

#include <optional>
#include <string>

#include "io/report/page.hpp"

namespace ergmpi {

struct ReportOptions {
  /// The attribute that colours the actors; by default the first of the formula that has few levels.
  std::optional<std::string> colour;
};

/// The report of a result file, or of one fit of a batch. Its size is bounded, whatever the network's.
Page make_report(const std::string& address, const ReportOptions& options);

}  // namespace ergmpi
