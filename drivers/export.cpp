#include "io/export/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "drivers/frame/command.hpp"
#include "drivers/frame/words.hpp"
#include "io/text/show.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {
namespace {

Status run_export(const Options& options, Session& /*session*/) {
  const std::string& address = options.required("result");
  const std::string folder = options.text("out").value_or(derived_path(address, "-tables"));
  const auto wanted = options.has("tables") ? split_words(options.required("tables"), ',') : std::vector<std::string>{};
  OutputFiles files;
  const std::vector<ExportedTable> tables = export_tables(address, wanted, folder, files);
  files.publish(options.has("overwrite"));

  TextTable list({"File", "Rows", "Columns"}, "lrl");
  Json json = Json::object();
  for (const auto& [name, file, header, rows] : tables) {
    list.add({file.string(), std::to_string(rows), fmt::format("{}", fmt::join(header, ", "))});
    json.add(name, Json::object().add("file", file.string()).add("rows", rows).add("columns", header));
  }
  options.has("json") ? print_json(Json::object().add("tables", json)) : print_output(list.plain());
  return Status::done;
}

}  // namespace

Command export_command() {
  return {.name = "export",
          .summary = "write a result's tables, chains and networks as tidy CSV files",
          .example = "fit.h5 --tables coefficients,gof",
          .writes = Writes::never,
          .options = {{"Tables",
                       {{"out", Takes::output, "FOLDER", "where to write; by default NAME-tables beside the result"},
                        {"tables", Takes::text, "A,B,...", "only these tables"},
                        {"overwrite", Takes::nothing, "", "replace files that have other contents"}}}},
          .operand = Option{"result", Takes::input, "FILE.h5", "the result; FILE:NAME for one fit of a batch"},
          .run = run_export};
}

}  // namespace ergmpi
