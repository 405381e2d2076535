#pragma once

#include "io/report/report.hpp"
#include "io/result/group.hpp"

// A report has one chapter for each group of its result. To add one, declare it here and list it in report.cpp.

namespace ergmpi {

void report_fit(const Group& result, Page& page);
void report_gof(const Group& result, Page& page);
/// The chains and the iterations behind a fit.
void report_sampling(const Group& result, Page& page);
void report_simulation(const Group& result, Page& page);
void report_prediction(const Group& result, Page& page);
void report_roles(const Group& result, Page& page);
void report_sweep(const Group& result, Page& page);
void report_study(const Group& result, Page& page);
void report_batch(const Group& result, Page& page);

/// The observed network and, if any were kept, a simulated one.
void report_networks(const Group& result, const ReportOptions& options, Page& page);

}  // namespace ergmpi
