#include "io/export/export.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/export/table.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {
namespace {

std::vector<Source> sources_of(Group result) {
  std::vector<Group> fits = result.has("batch") ? result.group("batch").members() : std::vector<Group>{};
  std::vector<Source> sources;
  sources.push_back({std::move(result), fits.empty() ? "" : Field().written() + ","});
  for (Group& fit : fits) {
    std::string lead = Field(fit.get<std::string>("name")).written() + ",";
    sources.push_back({std::move(fit), std::move(lead)});
  }
  return sources;
}

std::vector<ExportTable> tables_of(std::span<const Source> sources) {
  const std::vector<TableLayout> declared = declared_layouts();
  std::vector<TableLayout> layouts = declared;
  for (const Source& source : sources) {
    for (TableLayout& layout : find_leftovers(source.result, layouts).layouts) {
      while (std::ranges::count(layouts, layout.name, &TableLayout::name) > 0) layout.name += "-array";
      layouts.push_back(std::move(layout));
    }
  }
  std::vector<ExportTable> tables = composed_tables(sources);
  for (TableLayout& layout : layouts) {
    ExportTable table = array_table(std::move(layout), sources);
    if (!table.header.empty()) tables.push_back(std::move(table));
  }
  tables.push_back({"summary", {"path", "value"}, [declared](const Source& source, const RowSink& sink) {
                      for (const std::string& row : find_leftovers(source.result, declared).summary) sink(row);
                    }});
  return tables;
}

void keep_wanted(std::vector<ExportTable>& tables, const std::vector<std::string>& wanted, const std::string& address) {
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const ExportTable& table : tables) names.push_back(table.name);
  for (const std::string& name : wanted) {
    if (std::ranges::count(names, name) > 0) continue;
    throw InputError(fmt::format("{} has no table '{}'. It has {}.{}", address, name, list_names(names, names.size()),
                                 suggest(name, names)));
  }
  std::erase_if(tables, [&](const ExportTable& table) { return std::ranges::count(wanted, table.name) == 0; });
}

}  // namespace

std::vector<ExportedTable> export_tables(const std::string& address, const std::vector<std::string>& wanted,
                                         const std::filesystem::path& folder, OutputFiles& files) {
  const std::vector<Source> sources = sources_of(open_result(address));
  std::vector<ExportTable> tables = tables_of(sources);
  if (!wanted.empty()) keep_wanted(tables, wanted, address);

  std::vector<ExportedTable> exported;
  for (const ExportTable& table : tables) {
    ExportedTable& record =
        exported.emplace_back(ExportedTable{table.name, folder / (table.name + ".csv"), table.header});
    if (sources.size() > 1) record.header.insert(record.header.begin(), "fit");
    files.begin(record.file);
    std::string block;
    for (const std::string& column : record.header) block += Field(column).written() + ",";
    block.back() = '\n';
    for (const Source& source : sources) {
      table.write(source, [&](std::string_view row) {
        block.append(source.lead).append(row) += '\n';
        ++record.rows;
        if (block.size() < 1 << 16) return;
        files.write(block);
        block.clear();
      });
    }
    files.write(block);
  }
  return exported;
}

}  // namespace ergmpi
