#include "io/report/report.hpp"

#include <array>
#include <filesystem>
#include <fmt/format.h>

#include "io/dyadic/dyadic_views.hpp"
#include "io/report/chapters.hpp"
#include "io/result/model_record.hpp"
#include "io/result/provenance.hpp"
#include "io/structure/entries.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

struct Chapter {
  const char* group;
  void (*write)(const Group& result, Page& page);
};

constexpr std::array chapters{
    Chapter{"blocks", report_blocks},          //
    Chapter{"fit", report_fit},                //
    Chapter{"regress", report_regress},        //
    Chapter{"ame", report_ame},                //
    Chapter{"influence", report_influence},    //
    Chapter{"gof", report_gof},                //
    Chapter{"fit", report_sampling},           //
    Chapter{"simulation", report_simulation},  //
    Chapter{"prediction", report_prediction},  //
    Chapter{"roles", report_roles},            //
    Chapter{"mixing", report_mixing},          //
    Chapter{"layers", report_layers},          //
    Chapter{"embed", report_embedding},        //
    Chapter{"sweep", report_sweep},            //
    Chapter{"study", report_study},            //
    Chapter{"batch", report_batch},            //
};

void state_facts(const Group& result, Page& page) {
  if (result.has("model")) {
    const ModelRecord model = read_model(result);
    page.fact("Formula", printable_line(model.formula));
    if (result.has("model/marginal_names")) {
      page.fact("Marginal", printable_line(result.group("model").get<std::string>("marginal")));
      page.fact("Transform", printable_line(result.group("model").get<std::string>("transform")));
    }
    page.fact("Constraints", printable_line(model.constraints));
  }
  if (result.has("network")) page.fact("Network", network_line(result));
  const Group root = result.group("/");
  page.fact("Run", fmt::format("ergmpi {}, seed {}", root.get<std::string>("ergmpi_version"),
                               root.get<std::uint64_t>("seed")));
}

}  // namespace

Page make_report(const std::string& address, const ReportOptions& options) {
  const Group result = open_result(address);
  const std::string file = file_of(address);
  Page page(fmt::format("ergmpi {}: {}{}", result.group("/").get<std::string>("command"),
                        std::filesystem::path(file).filename().string(), address.substr(file.size())));
  state_facts(result, page);
  if (result.has_attribute("error")) {
    page.finding(Page::Tone::bad, "This fit was refused.", result.get<std::string>("error"));
  }

  bool covered = false;
  for (const Chapter& chapter : chapters) {
    if (!result.has(chapter.group)) continue;
    chapter.write(result, page);
    covered = true;
  }
  if (!covered) page.preformatted(result_text(result));
  if (result.has("network") && !result.has("roles/best")) report_networks(result, options, page);

  const Messages messages = read_messages(result);
  for (const std::string& warning : messages.warnings) page.finding(Page::Tone::caution, "Warning.", warning);
  if (!messages.notes.empty()) page.section("Notes of the run");
  for (const std::string& note : messages.notes) page.paragraph(note);
  return page;
}

}  // namespace ergmpi
