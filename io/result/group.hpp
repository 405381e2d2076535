#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "io/result/handle.hpp"

namespace ergmpi {

/// What an array or an attribute may hold. Text is UTF-8.
enum class Element : std::uint8_t { real, uint8, uint32, uint64, int32, int64, text };

template <class T>
constexpr Element element_of() {
  if constexpr (std::is_same_v<T, std::string>) {
    return Element::text;
  } else if constexpr (std::is_same_v<T, double>) {
    return Element::real;
  } else if constexpr (std::is_unsigned_v<T> && sizeof(T) == 1) {
    return Element::uint8;
  } else if constexpr (std::is_integral_v<T> && sizeof(T) == 4) {
    return std::is_signed_v<T> ? Element::int32 : Element::uint32;
  } else {
    static_assert(std::is_integral_v<T> && sizeof(T) == 8);
    return std::is_signed_v<T> ? Element::int64 : Element::uint64;
  }
}

/// The length of each dimension of an array, the slowest first; empty for a scalar.
using Extent = std::vector<std::size_t>;

/// The time that this process has spent writing arrays. Any thread may ask.
double seconds_writing_results();

/// An array that grows along its first dimension, for results that are too large to hold.
template <class T>
class GrowingArray;

/// An HDF5 group. Results are datasets (`write`, `read`); facts about them are attributes (`set`, `get`).
/// A failed write throws a StorageError, and a failed read an InputError. Names may be paths, such as "fit/estimate".
class Group {
 public:
  explicit Group(Handle handle) : handle_(std::move(handle)) {}

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] Group group(const std::string& name) const;
  [[nodiscard]] Group create_group(const std::string& name) const;
  /// Makes a group of the same file appear here too, without copying it.
  void link(const std::string& name, const Group& target) const;
  /// Copies a group or a dataset of the same name from `source`, which may be in another file.
  void copy(const std::string& name, const Group& source) const;
  /// The names of the groups and datasets in it, in the order of their creation.
  [[nodiscard]] std::vector<std::string> children() const;

  // What a reader that knows nothing of the layout needs.
  [[nodiscard]] bool is_group(const std::string& name) const;
  /// `text`, `real`, or the widest whole type with the dataset's sign.
  [[nodiscard]] Element element(const std::string& name) const;
  /// In alphabetical order.
  [[nodiscard]] std::vector<std::pair<std::string, Element>> attributes() const;

  /// A group for something that the user named. Its attribute "name" has the name as given, whatever it holds.
  [[nodiscard]] Group create_member(const std::string& name) const;
  /// Every child, which must be a group, in the order of creation.
  [[nodiscard]] std::vector<Group> members() const;

  template <class T>
  void write(const std::string& name, std::span<const T> values, const Extent& extent) const {
    write_dataset(name, element_of<T>(), values.data(), extent);
  }
  template <class T>
  void write(const std::string& name, const std::vector<T>& values) const {
    write<T>(name, values, {values.size()});
  }
  void write_flags(const std::string& name, const std::vector<bool>& flags) const {
    write(name, std::vector<std::uint8_t>(flags.begin(), flags.end()));
  }
  template <class T>
  void write_scalar(const std::string& name, const T& value) const {
    write_dataset(name, element_of<T>(), &value, {});
  }
  /// Writes an array whose first index picks one of the equally long `slices`, each of extent `each`.
  void write_slices(const std::string& name, std::span<const std::vector<double>> slices, const Extent& each) const;

  [[nodiscard]] Extent extent(const std::string& name) const;
  /// All of an array, flattened. Numbers are converted to `T`.
  template <class T>
  [[nodiscard]] std::vector<T> read(const std::string& name) const {
    return read_rows<T>(name, 0, all_rows);
  }
  /// Likewise, for an array that must hold `count` values.
  template <class T>
  [[nodiscard]] std::vector<T> read(const std::string& name, std::size_t count) const {
    std::vector<T> values = read<T>(name);
    if (values.size() != count) refuse(name + " has the wrong size");
    return values;
  }
  /// The `count` entries of the first dimension from `first` on, flattened.
  template <class T>
  [[nodiscard]] std::vector<T> read_rows(const std::string& name, std::size_t first, std::size_t count) const {
    Extent part = extent(name);
    if (!part.empty() && count != all_rows) part[0] = count;
    std::vector<T> values(size_to_read(name, part, sizeof(T)));
    read_dataset(name, element_of<T>(), values.data(), first, part);
    return values;
  }
  [[nodiscard]] std::vector<bool> read_flags(const std::string& name, std::size_t count) const {
    const auto bytes = read<std::uint8_t>(name, count);
    return {bytes.begin(), bytes.end()};
  }
  template <class T>
  [[nodiscard]] T read_scalar(const std::string& name) const {
    return read<T>(name, 1)[0];
  }

  /// Sets an attribute, once.
  template <class T>
  void set(const std::string& name, const T& value) const {
    if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      const std::string text{std::string_view(value)};
      write_attribute(name, Element::text, &text);
    } else {
      write_attribute(name, element_of<T>(), &value);
    }
  }
  [[nodiscard]] bool has_attribute(const std::string& name) const;
  template <class T>
  [[nodiscard]] T get(const std::string& name) const {
    if constexpr (std::is_same_v<T, bool>) {
      return get<std::uint8_t>(name) != 0;
    } else {
      T value{};
      read_attribute(name, element_of<T>(), &value);
      return value;
    }
  }

  /// Throws an InputError which says that the file is damaged.
  [[noreturn]] void refuse(std::string_view fault) const { handle_.refuse_file(fault); }

 private:
  template <class T>
  friend class GrowingArray;
  friend class SizedArray;
  static constexpr std::size_t all_rows = ~std::size_t{0};

  static std::size_t size_to_read(const std::string& name, const Extent& extent, std::size_t element_bytes);
  static void append_rows(const Handle& dataset, Element element, const void* values, std::size_t first,
                          const Extent& part);
  [[nodiscard]] Handle create_growing(const std::string& name, Element element, const Extent& row) const;
  void write_dataset(const std::string& name, Element element, const void* values, const Extent& extent) const;
  void read_dataset(const std::string& name, Element element, void* values, std::size_t first,
                    const Extent& part) const;
  void write_attribute(const std::string& name, Element element, const void* value) const;
  void read_attribute(const std::string& name, Element element, void* value) const;

  Handle handle_;
};

template <class T>
class GrowingArray {
 public:
  /// `row` is the extent of the other dimensions.
  GrowingArray(const Group& group, const std::string& name, const Extent& row = {})
      : dataset_(group.create_growing(name, element_of<T>(), row)), row_(row) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  /// Each call goes to the disk, so append many rows at a time.
  void append(std::span<const T> values) {
    Extent part{values.size()};
    for (const std::size_t length : row_) {
      part[0] /= length;
      part.push_back(length);
    }
    Group::append_rows(dataset_, element_of<T>(), values.data(), rows_, part);
    rows_ += part[0];
  }

 private:
  Handle dataset_;
  Extent row_;
  std::size_t rows_ = 0;
};

/// An array of numbers whose extent is known, and whose rows arrive in any order.
class SizedArray {
 public:
  SizedArray(const Group& group, const std::string& name, Element element, const Extent& extent);

  /// Writes whole rows, from `first` on, converted to the array's element.
  void put(std::size_t first, std::span<const double> values) const;

 private:
  Handle dataset_;
  Extent row_;
};

}  // namespace ergmpi
