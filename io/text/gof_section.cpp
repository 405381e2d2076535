#include <cmath>
#include <fmt/format.h>

#include "io/result/simulation_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {
namespace {

std::string gof_number(double value) { return value == std::round(value) ? count_text(value) : decimal_text(value, 3); }

std::string gof_table_text(const GofTable& gof) {
  TextTable table({"", "Observed", "Min", "Mean", "Max", "MC p-value"});
  for (std::size_t bin = 0; bin < gof.bins.size(); ++bin) {
    table.add({gof.bins[bin], gof_number(gof.observed[bin]), gof_number(gof.min[bin]), decimal_text(gof.mean[bin], 3),
               gof_number(gof.max[bin]), decimal_text(gof.p[bin], 3)});
  }
  return fmt::format("Goodness of fit for {}\n{}\n{}", printable_line(gof.name),
                     gof.note.empty() ? "" : printable(gof.note) + "\n", table.plain());
}

}  // namespace

std::string gof_text(const Group& result) {
  std::string text;
  for (const GofTable& gof : read_gof(result)) text += (text.empty() ? "" : "\n") + gof_table_text(gof);
  return text;
}

void add_gof_json(const Group& result, Json& json) {
  Json tables = Json::object();
  Json notes = Json::object();
  for (const GofTable& gof : read_gof(result)) {
    Json bins = Json::object();
    for (std::size_t bin = 0; bin < gof.bins.size(); ++bin) {
      Json row = Json::object().add("observed", gof.observed[bin]).add("min", gof.min[bin]);
      bins.add(gof.bins[bin], row.add("mean", gof.mean[bin]).add("max", gof.max[bin]).add("p", gof.p[bin]));
    }
    tables.add(gof.name, bins);
    if (!gof.note.empty()) notes.add(gof.name, gof.note);
  }
  json.add("gof", tables).add("gof_notes", notes);
}

}  // namespace ergmpi
