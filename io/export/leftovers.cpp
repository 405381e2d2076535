#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <set>

#include "io/export/table.hpp"

namespace ergmpi {
namespace {

std::string joined_path(const std::string& group, const std::string& name) {
  if (name.starts_with('/')) return name.substr(1);
  return group.empty() ? name : group + "/" + name;
}

/// "gof/{table}" as "gof/*".
std::string with_stars(std::string pattern) {
  for (std::size_t open = 0; (open = pattern.find('{')) != std::string::npos;) {
    pattern.replace(open, pattern.find('}', open) - open + 1, "*");
  }
  return pattern;
}

Field attribute_field(const Group& group, const std::string& name, Element element) {
  if (element == Element::text) return Field(group.get<std::string>(name));
  if (element == Element::real) return Field(group.get<double>(name));
  return element == Element::uint64 ? Field(group.get<std::uint64_t>(name)) : Field(group.get<std::int64_t>(name));
}

/// Named after its path, with a numbered column for each dimension.
TableLayout plain_layout(const std::string& pattern, const std::string& dataset, std::size_t rank) {
  TableLayout layout{with_stars(joined_path(pattern, dataset)), pattern, {}, {{"value", dataset}}};
  for (std::size_t star = 0; (star = layout.name.find("/*")) != std::string::npos;) layout.name.erase(star, 2);
  std::ranges::replace_if(layout.name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  for (std::size_t axis = 1; axis <= rank; ++axis) layout.dimensions.emplace_back(fmt::format("index{}", axis));
  return layout;
}

class LeftoverSearch {
 public:
  explicit LeftoverSearch(std::span<const TableLayout> declared) {
    for (const std::string& path : paths_set_aside()) taken_.insert(path);
    taken_.insert("batch");
    for (const TableLayout& layout : declared) {
      const auto take = [&](const std::string& path) {
        if (!path.empty()) taken_.insert(joined_path(with_stars(layout.group), path));
      };
      for (const Dimension& dimension : layout.dimensions) take(dimension.labels);
      for (const Column& column : layout.columns) {
        take(column.dataset);
        take(column.labels);
      }
    }
  }

  /// `pattern` is the `path` with a placeholder for each member.
  void search(const Group& group, const std::string& path, const std::string& pattern) {
    if (std::ranges::count(path, '/') > 16) group.refuse("its groups hold each other");
    for (const auto& [name, element] : group.attributes()) {
      if (name != "name") summarise(joined_path(path, name), attribute_field(group, name, element));
    }
    for (const std::string& child : group.children()) {
      if (taken_.contains(with_stars(joined_path(pattern, child)))) continue;
      group.is_group(child) ? enter(group.group(child), child, path, pattern) : list(group, child, path, pattern);
    }
  }

  Leftovers found;

 private:
  void summarise(const std::string& path, const Field& value) {
    found.summary.push_back(joined_fields(Field(path), value));
  }

  void enter(const Group& group, const std::string& name, const std::string& path, const std::string& pattern) {
    const bool is_member = group.has_attribute("name") || std::isdigit(static_cast<unsigned char>(name[0])) != 0;
    const std::string placeholder = fmt::format("{{member{}}}", 1 + std::ranges::count(pattern, '{'));
    search(group, joined_path(path, name), joined_path(pattern, is_member ? placeholder : name));
  }

  void list(const Group& group, const std::string& dataset, const std::string& path, const std::string& pattern) {
    const std::size_t rank = group.extent(dataset).size();
    if (rank == 0 || path == "job" || path.empty()) {
      for (const Field& value : read_fields(group, dataset)) summarise(joined_path(path, dataset), value);
    } else {
      found.layouts.push_back(plain_layout(pattern, dataset, rank));
      taken_.insert(with_stars(joined_path(pattern, dataset)));
    }
  }

  std::set<std::string> taken_;
};

}  // namespace

Leftovers find_leftovers(const Group& result, std::span<const TableLayout> declared) {
  LeftoverSearch walk(declared);
  walk.search(result, "", "");
  return std::move(walk.found);
}

}  // namespace ergmpi
