#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/export/output_files.hpp"

namespace ergmpi {

struct ExportedTable {
  std::string name;
  std::filesystem::path file;
  std::vector<std::string> header;
  std::size_t rows = 0;
};

/// Writes the `wanted` tables of a result, or all of them, as NAME.csv in the folder. The fits of a batch share each
/// table, under a first column `fit`. Large arrays pass through memory a block at a time.
std::vector<ExportedTable> export_tables(const std::string& address, const std::vector<std::string>& wanted,
                                         const std::filesystem::path& folder, OutputFiles& files);

}  // namespace ergmpi
