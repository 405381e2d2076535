#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "io/export/table.hpp"

namespace ergmpi {
namespace {

using Holds = Column::Holds;

/// A group that a layout's pattern matches.
struct Match {
  const Group& result;
  const Group& group;
  std::string lead;  ///< the names of the members on the way to it, each with a comma

  [[nodiscard]] const Group& home(const std::string& path) const { return path.starts_with('/') ? result : group; }
  static std::string within(const std::string& path) { return path.substr(path.starts_with('/') ? 1 : 0); }

  [[nodiscard]] bool has(const std::string& path) const { return home(path).has(within(path)); }
  [[nodiscard]] Extent extent(const std::string& path) const { return home(path).extent(within(path)); }
  [[nodiscard]] std::vector<Field> labels(const std::string& path) const {
    return path.empty() ? std::vector<Field>{} : read_fields(home(path), within(path));
  }
};

void for_each_match(const Match& from, const std::string& pattern, const std::function<void(const Match&)>& action) {
  if (pattern.empty()) {
    action(from);
    return;
  }
  const std::size_t slash = std::min(pattern.find('/'), pattern.size());
  const std::string part = pattern.substr(0, slash);
  const std::string rest = pattern.substr(std::min(slash + 1, pattern.size()));
  if (!part.starts_with('{')) {
    if (from.group.has(part)) for_each_match({from.result, from.group.group(part), from.lead}, rest, action);
    return;
  }
  for (const std::string& child : from.group.children()) {
    if (!from.group.is_group(child)) continue;
    const Group member = from.group.group(child);
    const Field name(member.has_attribute("name") ? member.get<std::string>("name") : child);
    for_each_match({from.result, member, from.lead + name.written() + ","}, rest, action);
  }
}

bool is_paired(const Column& column) { return column.holds == Holds::tails || column.holds == Holds::heads; }

std::size_t cells_in(std::span<const std::size_t> extent) {
  return std::accumulate(extent.begin(), extent.end(), std::size_t{1}, std::multiplies<>());
}

Field place_field(std::int64_t place, const std::vector<Field>& labels) {
  if (place < 0 || (!labels.empty() && place >= std::ssize(labels))) return {};
  return labels.empty() ? Field(place + 1) : labels[place];
}

/// One match's part of a table, read a block of its first dimension at a time.
class ArrayRows {
 public:
  ArrayRows(const TableLayout& layout, const Match& match) : layout_(layout), match_(match) {
    for (const Column& column : layout.columns) {
      column_labels_.push_back(match.labels(column.labels));
      if (!match.has(column.dataset)) continue;
      const Extent own = match.extent(column.dataset);
      if (!shape_) shape_ = Extent(own.begin(), own.end() - (is_paired(column) && !own.empty() ? 1 : 0));
      Extent expected = *shape_;
      if (is_paired(column)) expected.push_back(2);
      if (own != expected || shape_->size() != layout.dimensions.size()) {
        match.group.refuse(column.dataset + " has the wrong shape");
      }
    }
  }

  void write(const RowSink& sink) const {
    if (!shape_ || cells_in(*shape_) == 0) return;
    const std::size_t length = shape_->empty() ? 1 : shape_->front();
    const std::size_t inner = cells_in(*shape_) / length;
    std::vector<std::vector<Field>> labels;
    labels.reserve(layout_.dimensions.size());
    for (const Dimension& dimension : layout_.dimensions) labels.push_back(match_.labels(dimension.labels));
    std::vector<std::int64_t> place(shape_->size());
    std::string row;
    for (std::size_t first = 0, count = 0; first < length; first += count) {
      count = std::min(length - first, 1 + (16384 / inner));
      const std::vector<std::vector<Field>> columns = read_block(first, count, inner);
      for (std::size_t cell = 0; cell < count * inner; ++cell) {
        row = match_.lead;
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
          if (!layout_.dimensions[axis].name.empty()) (row += place_field(place[axis], labels[axis]).written()) += ',';
        }
        for (const auto& column : columns) (row += column[cell].written()) += ',';
        row.pop_back();
        sink(row);
        advance(place, *shape_);
      }
    }
  }

 private:
  static void advance(std::vector<std::int64_t>& place, const Extent& shape) {
    for (std::size_t axis = place.size(); axis-- > 0;) {
      if (std::cmp_less(++place[axis], shape[axis])) return;
      place[axis] = 0;
    }
  }

  [[nodiscard]] std::vector<std::vector<Field>> read_block(std::size_t first, std::size_t count,
                                                           std::size_t inner) const {
    std::vector<std::vector<Field>> block;
    for (const Column& column : layout_.columns) {
      const std::vector<Field>& labels = column_labels_[block.size()];
      const Group& home = match_.home(column.dataset);
      std::vector<Field>& fields = block.emplace_back();
      if (!match_.has(column.dataset)) {
        fields.resize(count * inner);
      } else if (column.holds == Holds::values) {
        fields = read_fields(home, Match::within(column.dataset), first, count);
      } else {
        const auto places = home.read_rows<std::int64_t>(Match::within(column.dataset), first, count);
        for (std::size_t at = column.holds == Holds::heads ? 1 : 0; at < places.size();
             at += is_paired(column) ? 2 : 1) {
          fields.push_back(place_field(places[at], labels));
        }
      }
    }
    return block;
  }

  const TableLayout& layout_;
  const Match& match_;
  std::optional<Extent> shape_;
  std::vector<std::vector<Field>> column_labels_;
};

template <class Value>
std::vector<Field> fields_of(const std::vector<Value>& values) {
  return std::vector<Field>(values.begin(), values.end());
}

}  // namespace

std::vector<Field> read_fields(const Group& group, const std::string& dataset, std::size_t first, std::size_t count) {
  switch (group.element(dataset)) {
    case Element::text:
      return fields_of(group.read_rows<std::string>(dataset, first, count));
    case Element::real:
      return fields_of(group.read_rows<double>(dataset, first, count));
    case Element::uint64:
      return fields_of(group.read_rows<std::uint64_t>(dataset, first, count));
    default:
      return fields_of(group.read_rows<std::int64_t>(dataset, first, count));
  }
}

std::vector<Field> read_fields(const Group& group, const std::string& dataset) {
  const Extent extent = group.extent(dataset);
  return read_fields(group, dataset, 0, extent.empty() ? 1 : extent[0]);
}

ExportTable array_table(TableLayout layout, std::span<const Source> sources) {
  const auto each_match = [pattern = layout.group, needs = layout.needs](const Source& source, const auto& action) {
    const Match root{source.result, source.result, ""};
    if (needs.empty() || root.has(needs)) for_each_match(root, pattern, action);
  };
  std::erase_if(layout.columns, [&](const Column& column) {
    bool filled = false;
    for (std::size_t index = 0; index < sources.size() && !filled; ++index) {
      each_match(sources[index], [&](const Match& match) {
        const bool labelled = column.labels.empty() || match.has(column.labels);
        filled = filled || (labelled && match.has(column.dataset) && cells_in(match.extent(column.dataset)) > 0);
      });
    }
    return !filled;
  });
  if (layout.columns.empty()) return {};

  std::vector<std::string> header;
  for (std::size_t open = 0; (open = layout.group.find('{', open)) != std::string::npos; ++open) {
    header.push_back(layout.group.substr(open + 1, layout.group.find('}', open) - open - 1));
  }
  for (const Dimension& dimension : layout.dimensions) {
    if (!dimension.name.empty()) header.push_back(dimension.name);
  }
  for (const Column& column : layout.columns) header.push_back(column.name);
  return {layout.name, std::move(header), [layout, each_match](const Source& source, const RowSink& sink) {
            each_match(source, [&](const Match& match) { ArrayRows(layout, match).write(sink); });
          }};
}

}  // namespace ergmpi
