#include "io/report/report.hpp"

#include <fmt/format.h>

#include "drivers/frame/command.hpp"
#include "engine/support/error.hpp"
#include "io/export/output_files.hpp"
#include "io/result/provenance.hpp"
#include "io/text/printable.hpp"
#include "io/text/show.hpp"

namespace ergmpi {
namespace {

Status run_report(const Options& options, Session& /*session*/) {
  const std::string& address = options.required("result");
  const std::string out = options.text("out").value_or(derived_path(address, ".html"));
  const Page page = make_report(address, {options.text("colour")});
  if (std::error_code absent; std::filesystem::equivalent(out, file_of(address), absent)) {
    throw InputError(fmt::format("{} is the result itself. Give --out another name for the page.", out));
  }
  OutputFiles files;
  files.begin(out);
  files.write(page.html());
  std::vector<std::string> figures;
  for (const auto& [name, svg] :
       options.has("figures") ? std::span(page.drawings()) : std::span<const Page::Drawing>()) {
    files.begin(figures.emplace_back(std::filesystem::path(options.required("figures")) / (name + ".svg")));
    files.write(svg.source() + "\n");
  }
  files.publish(options.has("overwrite"));

  if (options.has("json")) {
    print_json(Json::object().add("report", out).add("figures", figures));
  } else {
    for (const auto& path : files.paths()) print_output(printable(path.string()) + "\n");
  }
  return Status::done;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "turn a result into one HTML page, with figures and a verdict",
      .example = "fit.h5 --figures figures",
      .writes = Writes::never,
      .options = {{"Report",
                   {{"out", Takes::output, "FILE.html", "the page; by default NAME.html beside the result"},
                    {"figures", Takes::output, "FOLDER", "also write each figure there, as an SVG file"},
                    {"colour", Takes::text, "ATTRIBUTE", "colour the actors by this; by default one of the formula's"},
                    {"overwrite", Takes::nothing, "", "replace files that have other contents"}}}},
      .operand = Option{"result", Takes::input, "FILE.h5", "the result; FILE:NAME for one fit of a batch"},
      .run = run_report};
}

}  // namespace ergmpi
