#include <algorithm>
#include <fmt/format.h>

#include "io/result/simulation_record.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {
namespace {

constexpr double unusual_p = 0.05;

std::string gof_table_text(const GofTable& gof) {
  TextTable table({"", "Observed", "Min", "Mean", "Max", "MC p-value", ""}, "lrrrrrl");
  for (std::size_t bin = 0; bin < gof.bins.size(); ++bin) {
    const char* const side = gof.observed[bin] > gof.mean[bin] ? "model too low" : "model too high";
    table.add({gof.bins[bin], statistic_text(gof.observed[bin]), statistic_text(gof.min[bin]),
               decimal_text(gof.mean[bin], 3), statistic_text(gof.max[bin]), decimal_text(gof.p[bin], 3),
               gof.p[bin] < unusual_p ? side : ""});
  }
  return fmt::format("Goodness of fit for {}\n{}\n{}", printable_line(gof.name),
                     gof.note.empty() ? "" : printable(gof.note) + "\n", table.plain());
}

}  // namespace

std::string gof_text(const Group& result) {
  std::string text;
  std::size_t rows = 0;
  std::ptrdiff_t unusual = 0;
  for (const GofTable& gof : read_gof(result)) {
    text += gof_table_text(gof) + "\n";
    rows += gof.bins.size();
    unusual += std::count_if(gof.p.begin(), gof.p.end(), [](double p) { return p < unusual_p; });
  }
  return text + fmt::format("Rows with a p-value under {}: {} of {}. Chance alone marks up to about one in twenty.\n",
                            unusual_p, unusual, rows);
}

Json bins_json(const GofTable& gof) {
  Json bins = Json::object();
  for (std::size_t bin = 0; bin < gof.bins.size(); ++bin) {
    Json row = Json::object().add("observed", gof.observed[bin]).add("min", gof.min[bin]);
    bins.add(gof.bins[bin], row.add("mean", gof.mean[bin]).add("max", gof.max[bin]).add("p", gof.p[bin]));
  }
  return bins;
}

void add_gof_json(const Group& result, Json& json) {
  Json tables = Json::object();
  Json notes = Json::object();
  for (const GofTable& gof : read_gof(result)) {
    tables.add(gof.name, bins_json(gof));
    if (!gof.note.empty()) notes.add(gof.name, gof.note);
  }
  json.add("gof", tables).add("gof_notes", notes);
}

}  // namespace ergmpi
