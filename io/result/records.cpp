#include "io/result/records.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace ergmpi {
namespace {

constexpr std::size_t most_numbers_held = 1 << 22;
constexpr std::size_t fair_write = 1 << 14;  // numbers
constexpr std::size_t fair_run = 64;         // records

}  // namespace

std::size_t RecordLayout::Column::width() const {
  return std::accumulate(each.begin(), each.end(), std::size_t{1}, std::multiplies<>());
}

std::size_t RecordLayout::width() const {
  return std::transform_reduce(columns.begin(), columns.end(), std::size_t{0}, std::plus<>(),
                               std::mem_fn(&Column::width));
}

void RecordSink::put(std::uint64_t first, std::span<const double> records) {
  if (!numbers_.empty() && first != numbers_.back() + 1) ++jumps_;
  for (std::size_t record = 0; record < records.size() / width_; ++record) numbers_.push_back(first + record);
  records_.insert(records_.end(), records.begin(), records.end());
  // Scattered records are held for longer, so that their neighbours may join them.
  if (records_.size() >= (jumps_ * fair_run < numbers_.size() ? fair_write : most_numbers_held)) flush();
}

void RecordSink::flush() {
  if (!numbers_.empty()) write(numbers_, records_);
  numbers_.clear();
  records_.clear();
  jumps_ = 0;
}

RecordTable::RecordTable(const Group& group, RecordLayout layout)
    : RecordSink(layout.width()), layout_(std::move(layout)) {
  for (const RecordLayout::Column& column : layout_.columns) {
    Extent extent = column.each;
    extent.insert(extent.begin(), layout_.records);
    arrays_.emplace_back(group, column.name, column.element, extent);
  }
}

void RecordTable::write(std::span<const std::uint64_t> numbers, std::span<const double> records) {
  std::vector<std::size_t> order(numbers.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t held) { return numbers[held]; });

  const std::size_t record_width = layout_.width();
  std::vector<double> run;
  for (std::size_t column = 0, offset = 0; column < arrays_.size(); offset += layout_.columns[column++].width()) {
    const std::size_t width = layout_.columns[column].width();
    for (std::size_t place = 0; place < order.size(); ++place) {
      const std::span<const double> cells = records.subspan((order[place] * record_width) + offset, width);
      run.insert(run.end(), cells.begin(), cells.end());
      const std::uint64_t next = numbers[order[place]] + 1;
      if (place + 1 < order.size() && numbers[order[place + 1]] == next) continue;
      arrays_[column].put(next - (run.size() / width), run);
      run.clear();
    }
  }
}

RecordHeap::RecordHeap(const Group& group, const RecordLayout& layout)
    : RecordSink(layout.width()), numbers_(group, "numbers"), records_(group, "records", {layout.width()}) {}

void RecordHeap::write(std::span<const std::uint64_t> numbers, std::span<const double> records) {
  numbers_.append(numbers);
  records_.append(records);
}

std::size_t RecordHeap::replay(const Group& group, const RecordLayout& layout, RecordSink& sink) {
  const std::size_t count = group.extent("numbers").at(0);
  const std::size_t width = layout.width();
  if (group.extent("records") != Extent{count, width}) group.refuse("its records have the wrong size");
  const std::size_t at_a_time = 1 + (fair_write / width);
  for (std::size_t first = 0; first < count; first += at_a_time) {
    const std::size_t rows = std::min(at_a_time, count - first);
    const auto numbers = group.read_rows<std::uint64_t>("numbers", first, rows);
    const auto records = group.read_rows<double>("records", first, rows);
    for (std::size_t row = 0; row < rows; ++row) {
      if (numbers[row] >= layout.records) group.refuse("a record is beyond the end of its table");
      sink.put(numbers[row], std::span(records).subspan(row * width, width));
    }
  }
  return count;
}

}  // namespace ergmpi
