#include "io/text/gof_comparison.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "io/text/number_text.hpp"

namespace ergmpi {
namespace {

const GofTable* table_named(const ComparedFit& one, const std::string& name) {
  const auto found = std::ranges::find(one.gof, name, &GofTable::name);
  return found == one.gof.end() ? nullptr : &*found;
}

/// The bins of one table over all the fits.
struct JointTable {
  std::string name;
  std::vector<std::string> bins;
  std::vector<double> observed;
  bool is_histogram = false;  ///< if so, a bin that a fit lacks is empty in all of its networks
};

std::vector<JointTable> joint_tables(std::span<const ComparedFit> fits) {
  std::vector<JointTable> joint;
  for (const ComparedFit& one : fits) {
    for (const GofTable& table : one.gof) {
      auto same = std::ranges::find(joint, table.name, &JointTable::name);
      if (same == joint.end()) same = joint.insert(same, {table.name, {}, {}, table.name != "model"});
      for (std::size_t bin = 0; bin < table.bins.size(); ++bin) {
        if (std::ranges::count(same->bins, table.bins[bin]) > 0) continue;
        const auto place = std::ranges::find(same->bins, "Inf") - same->bins.begin();
        same->bins.insert(same->bins.begin() + place, table.bins[bin]);
        same->observed.insert(same->observed.begin() + place, table.observed[bin]);
      }
    }
  }
  return joint;
}

bool misses(const GofTable& table, std::size_t bin) { return table.p[bin] < 0.05; }

std::string simulated_text(const GofTable& table, const std::string& bin_name, bool is_histogram) {
  const auto bin = static_cast<std::size_t>(std::ranges::find(table.bins, bin_name) - table.bins.begin());
  if (bin == table.bins.size()) return is_histogram ? decimal_text(0, 2) : "";
  const char* const side = table.observed[bin] > table.mean[bin] ? " low" : " high";
  return decimal_text(table.mean[bin], 2) + (misses(table, bin) ? side : "");
}

}  // namespace

std::vector<TextTable::Row> missed_bin_rows(std::span<const ComparedFit> fits) {
  std::vector<TextTable::Row> rows;
  for (const JointTable& joint : joint_tables(fits)) {
    TextTable::Row& row = rows.emplace_back(1, "Bins missed: " + joint.name);
    for (const ComparedFit& one : fits) {
      const GofTable* const table = table_named(one, joint.name);
      std::string& cell = row.emplace_back();
      if (table == nullptr) continue;
      std::size_t missed = 0;
      for (std::size_t bin = 0; bin < table->bins.size(); ++bin) missed += misses(*table, bin) ? 1 : 0;
      cell = fmt::format("{} of {}", missed, (joint.is_histogram ? joint.bins : table->bins).size());
    }
  }
  return rows;
}

std::vector<TextTable> gof_comparisons(std::span<const ComparedFit> fits) {
  std::vector<TextTable> tables;
  for (const JointTable& joint : joint_tables(fits)) {
    TextTable::Row header{joint.name, "Observed"};
    std::vector<const GofTable*> columns;
    for (const ComparedFit& one : fits) {
      if (table_named(one, joint.name) == nullptr) continue;
      header.push_back(one.name);
      columns.push_back(table_named(one, joint.name));
    }
    TextTable& table = tables.emplace_back(header, "lr" + std::string(columns.size(), 'l'));
    for (std::size_t bin = 0; bin < joint.bins.size(); ++bin) {
      TextTable::Row row{joint.bins[bin], statistic_text(joint.observed[bin])};
      for (const GofTable* column : columns)
        row.push_back(simulated_text(*column, joint.bins[bin], joint.is_histogram));
      table.add(std::move(row));
    }
  }
  return tables;
}

}  // namespace ergmpi
