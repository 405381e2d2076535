#include "io/input/text_file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <fmt/format.h>
#include <iconv.h>
#include <memory>
#include <system_error>

#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "io/input/column_names.hpp"

namespace ergmpi::input {
namespace {

struct OtherFormat {
  std::string_view extensions;
  std::string_view advice;
};

constexpr std::array<OtherFormat, 6> other_formats{{
    {"xlsx xlsm xlsb xls ods numbers", "is a spreadsheet. Save each sheet as 'CSV UTF-8'."},
    {"rdata rda rds",
     "is an R data file. In R, export a network with write.csv(as.data.frame(net), \"edges.csv\") and "
     "write.csv(as.data.frame(net, unit = \"vertices\"), \"nodes.csv\"), or an igraph graph with "
     "write_graph(g, \"net.graphml\", \"graphml\")."},
    {"dta sav sas7bdat parquet feather", "is another program's data file. Export it from that program as CSV."},
    {"gz bz2 xz zst zip", "is compressed. Unpack it first."},
    {"graphml", "is GraphML. Give it with --graphml."},
    {"gml gexf gephi paj", "is another program's network file. Export it as GraphML, or as CSV tables."},
}};

void refuse_other_formats(const std::string& path) {
  const auto dot = path.rfind('.');
  if (dot == std::string::npos) return;
  for (const auto& [extensions, advice] : other_formats) {
    if (is_one_of(path.substr(dot + 1), extensions)) throw InputError(fmt::format("{} {}", path, advice));
  }
}

[[noreturn]] void refuse_bytes(const std::string& path, const std::string& encoding, std::string_view text_before) {
  throw InputError(
      fmt::format("{}, line {}: this is not {} text. Save the file as UTF-8, or name its encoding with --encoding "
                  "(Windows programs write windows-1252 or UTF-16).",
                  path, 1 + std::count(text_before.begin(), text_before.end(), '\n'), encoding));
}

std::string to_utf8(std::string bytes, const std::string& path, const std::string& encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError(fmt::format("--encoding '{}' is unknown; `iconv -l` lists the names.", encoding));
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text;
  char* in = bytes.data();
  for (std::size_t unread = bytes.size(); unread > 0;) {
    std::size_t room = unread + 8;
    text.resize(text.size() + room);
    char* out = text.data() + text.size() - room;
    const bool invalid = iconv(converter.get(), &in, &unread, &out, &room) == SIZE_MAX && errno != E2BIG;
    text.resize(text.size() - room);
    if (invalid) refuse_bytes(path, encoding, text);
  }
  return text;
}

}  // namespace

std::string read_bytes(const std::string& path) {
  constexpr std::size_t most_bytes = 1'000'000'000;  // keeps offsets within 32 bits, whatever decoding adds
  constexpr double memory_per_byte = 6;
  const auto failure = [&] {
    return InputError(fmt::format("Cannot read {}: {}.", path, std::generic_category().message(errno)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (file == nullptr) throw failure();
  std::string bytes;
  for (std::size_t room = 16'384; bytes.size() <= most_bytes; room = std::min(2 * room, most_bytes / 16)) {
    require_memory(memory_per_byte * static_cast<double>(bytes.size()), "Reading " + path);
    bytes.resize(bytes.size() + room);
    const std::size_t unfilled = room - std::fread(bytes.data() + bytes.size() - room, 1, room, file.get());
    bytes.resize(bytes.size() - unfilled);
    if (std::ferror(file.get()) != 0) throw failure();
    if (unfilled > 0) return bytes;
  }
  throw InputError(fmt::format("{} is larger than 1 GB, the limit for an input file.", path));
}

std::string read_text(const std::string& path, const std::string& encoding) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  refuse_other_formats(path);
  std::string text = to_utf8(read_bytes(path), path, encoding);
  if (const auto nul = text.find('\0'); nul != std::string::npos) refuse_bytes(path, encoding, {text.data(), nul});
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

}  // namespace ergmpi::input
