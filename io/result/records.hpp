#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/result/group.hpp"

namespace ergmpi {

/// A table whose columns are arrays, with a record to each row. A record is its columns' numbers, one after another.
struct RecordLayout {
  struct Column {
    std::string name;
    Extent each;  ///< what one record holds of it
    Element element = Element::real;

    [[nodiscard]] std::size_t width() const;
  };

  std::size_t records = 0;
  std::vector<Column> columns;

  [[nodiscard]] std::size_t width() const;
};

/// Takes numbered records in any order, and holds no more than a fixed amount of them in memory.
class RecordSink {
 public:
  RecordSink(const RecordSink&) = delete;
  RecordSink& operator=(const RecordSink&) = delete;
  virtual ~RecordSink() = default;

  /// One record, or several with consecutive numbers.
  void put(std::uint64_t first, std::span<const double> records);
  /// Must be called after the last.
  void flush();

 protected:
  explicit RecordSink(std::size_t width) : width_(width) {}

 private:
  virtual void write(std::span<const std::uint64_t> numbers, std::span<const double> records) = 0;

  std::size_t width_;
  std::size_t jumps_ = 0;  ///< in the numbers that are held
  std::vector<std::uint64_t> numbers_;
  std::vector<double> records_;
};

/// Writes each record in its place in the columns.
class RecordTable final : public RecordSink {
 public:
  RecordTable(const Group& group, RecordLayout layout);

 private:
  void write(std::span<const std::uint64_t> numbers, std::span<const double> records) override;

  RecordLayout layout_;
  std::vector<SizedArray> arrays_;
};

/// Keeps some of a table's records as they come, to be put in their places later.
class RecordHeap final : public RecordSink {
 public:
  RecordHeap(const Group& group, const RecordLayout& layout);

  /// Passes on what a heap in that group holds. Returns how many records that was.
  static std::size_t replay(const Group& group, const RecordLayout& layout, RecordSink& sink);

 private:
  void write(std::span<const std::uint64_t> numbers, std::span<const double> records) override;

  GrowingArray<std::uint64_t> numbers_;
  GrowingArray<double> records_;
};

}  // namespace ergmpi
