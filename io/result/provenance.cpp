#include "io/result/provenance.hpp"

#include <array>
#include <filesystem>
#include <fmt/format.h>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"
#include "io/result/file.hpp"
#include "io/version.hpp"

namespace ergmpi {
namespace {

constexpr std::array<std::pair<const char*, double TimeSpent::*>, 5> time_fields{
    {{"elapsed", &TimeSpent::elapsed},
     {"computing", &TimeSpent::computing},
     {"waiting", &TimeSpent::waiting},
     {"coordinating", &TimeSpent::coordinating},
     {"writing", &TimeSpent::writing}}};

Group batch_member(const Group& root, const std::string& path, const std::string& name) {
  if (!root.has("batch")) throw InputError(fmt::format("{} is not a batch, so it has no fit '{}'.", path, name));
  std::vector<std::string> names;
  for (Group& member : root.group("batch").members()) {
    if (names.emplace_back(member.get<std::string>("name")) == name) return std::move(member);
  }
  throw InputError(
      fmt::format("{} has no fit '{}'. It has {}.{}", path, name, list_names(names), suggest(name, names)));
}

}  // namespace

void write_job(const Group& root, const JobRecord& job) {
  root.set("format_version", format_version);
  root.set("ergmpi_version", program_version());
  root.set("build", build_description());
  root.set("cpu", cpu_description());
  root.set("command", job.command);
  root.set("seed", job.seed);
  root.set("chains", job.chains);
  root.set("ranks", job.ranks);
  root.set("threads", job.threads);
  root.set("fingerprint", job.fingerprint);

  const Group options = root.create_group("job");
  for (const auto& [name, values] : job.options) {
    if (values.size() == 1) {
      options.write_scalar(name, values[0]);
    } else {
      options.write(name, values);
    }
  }
  const Group time = root.create_group("time");
  for (const auto& [name, field] : time_fields) time.set(name, job.time.*field);
}

JobRecord read_job(const Group& root) {
  JobRecord job;
  job.command = root.get<std::string>("command");
  job.seed = root.get<std::uint64_t>("seed");
  job.chains = root.get<std::size_t>("chains");
  job.ranks = root.get<std::size_t>("ranks");
  job.threads = root.get<std::size_t>("threads");
  job.fingerprint = root.get<std::string>("fingerprint");
  const Group time = root.group("time");
  for (const auto& [name, field] : time_fields) job.time.*field = time.get<double>(name);
  return job;
}

void write_messages(const Group& result, const Messages& messages) {
  result.write("notes", messages.notes);
  result.write("warnings", messages.warnings);
}

Messages read_messages(const Group& result) {
  return {result.read<std::string>("notes"), result.read<std::string>("warnings")};
}

std::string file_of(const std::string& address) {
  std::error_code ignored;
  for (std::size_t end = address.size(); end != std::string::npos && end > 0; end = address.rfind(':', end - 1)) {
    if (std::filesystem::is_regular_file(address.substr(0, end), ignored)) return address.substr(0, end);
  }
  return address;
}

Group open_result(const std::string& address) {
  const std::string path = file_of(address);
  Group root = open_file(path);
  if (!root.has_attribute("format_version") || !root.has_attribute("ergmpi_version")) {
    throw InputError(fmt::format("{} is an HDF5 file, but not a result of ergmpi.", path));
  }
  if (const auto version = root.get<std::uint32_t>("format_version"); version > format_version) {
    throw InputError(fmt::format("{} has format {}, and this program reads up to {}. Use ergmpi {} or later.", path,
                                 version, format_version, root.get<std::string>("ergmpi_version")));
  }
  if (path == address) return root;
  return batch_member(root, path, address.substr(path.size() + 1));
}

Group open_model_result(const std::string& address) {
  Group result = open_result(address);
  if (result.has("batch")) {
    throw InputError(fmt::format("{0} is a batch. Name one of its fits, as in {0}:{1}.", address,
                                 result.group("batch").members().at(0).get<std::string>("name")));
  }
  if (!result.has("model") || !result.has("network")) throw InputError(address + " holds no model of a network.");
  return result;
}

}  // namespace ergmpi
