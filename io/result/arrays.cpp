// The members of Group that move values to and from datasets and attributes.
#include <algorithm>
#include <atomic>
#include <functional>
#include <hdf5.h>
#include <numeric>

#include "engine/parallel/stopwatch.hpp"
#include "engine/support/limits.hpp"
#include "io/result/group.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t chunk_elements = 8192;
constexpr std::size_t most_compact_elements = 256;  // smaller arrays go in their header, saving a write each
constexpr std::size_t least_padded_texts = 10'000;
constexpr std::size_t widest_padded_text = 48;

std::atomic<double> writing_seconds = 0;  // of the process, as is all of HDF5's state

struct WritingTimer {
  ~WritingTimer() { writing_seconds += watch.seconds(); }
  Stopwatch watch;
};

Handle text_type(std::size_t width) {
  Handle text(H5Tcopy(H5T_C_S1));
  H5Tset_size(text.id(), width);
  H5Tset_cset(text.id(), H5T_CSET_UTF8);
  return text;
}

Handle type_of(Element element) {
  switch (element) {
    case Element::real:
      return Handle(H5Tcopy(H5T_NATIVE_DOUBLE));
    case Element::uint8:
      return Handle(H5Tcopy(H5T_NATIVE_UINT8));
    case Element::uint32:
      return Handle(H5Tcopy(H5T_NATIVE_UINT32));
    case Element::uint64:
      return Handle(H5Tcopy(H5T_NATIVE_UINT64));
    case Element::int32:
      return Handle(H5Tcopy(H5T_NATIVE_INT32));
    case Element::int64:
      return Handle(H5Tcopy(H5T_NATIVE_INT64));
    case Element::text:
      break;
  }
  return text_type(H5T_VARIABLE);
}

std::size_t count_of(const Extent& extent) {
  return std::accumulate(extent.begin(), extent.end(), std::size_t{1}, std::multiplies<>());
}

std::vector<hsize_t> dimensions_of(const Extent& extent) { return {extent.begin(), extent.end()}; }

Handle space_of(const Extent& extent) {
  return Handle(H5Screate_simple(static_cast<int>(extent.size()), dimensions_of(extent).data(), nullptr));
}

Extent with_rows(std::size_t rows, Extent row) {
  row.insert(row.begin(), rows);
  return row;
}

Handle rows_of(const Handle& dataset, std::size_t first, const Extent& part) {
  Handle space(H5Dget_space(dataset.id()));
  if (part.empty()) return space;
  std::vector<hsize_t> start(part.size());
  start[0] = first;
  H5Sselect_hyperslab(space.id(), H5S_SELECT_SET, start.data(), nullptr, dimensions_of(part).data(), nullptr);
  return space;
}

/// By default HDF5 clears a megabyte of buffer for every transfer of text.
Handle transfer_for(std::size_t count) {
  Handle transfer(H5Pcreate(H5P_DATASET_XFER));
  H5Pset_buffer(transfer.id(), 16 * std::clamp<std::size_t>(count, 1, 65536), nullptr, nullptr);
  return transfer;
}

/// Calls `write` with the values as HDF5 takes them.
void with_c_values(Element element, const void* values, std::size_t count, const auto& write) {
  if (element != Element::text) return write(values);
  std::vector<const char*> pointers;
  pointers.reserve(count);
  for (const auto& text : std::span(static_cast<const std::string*>(values), count)) pointers.push_back(text.c_str());
  write(static_cast<const void*>(pointers.data()));
}

/// Fills `values` from what `read` leaves in a buffer.
void from_c_values(Element element, void* values, std::size_t count, const auto& read) {
  if (element != Element::text) return read(values);
  std::vector<char*> pointers(count);
  read(static_cast<void*>(pointers.data()));
  for (std::size_t index = 0; index < count; ++index) {
    if (pointers[index] != nullptr) static_cast<std::string*>(values)[index] = pointers[index];
    H5free_memory(pointers[index]);
  }
}

Handle create_dataset(const Handle& group, const std::string& name, const Handle& type, const Extent& extent) {
  const Handle creation(H5Pcreate(H5P_DATASET_CREATE));
  const std::size_t count = count_of(extent);
  if (count > 0 && count <= most_compact_elements) H5Pset_layout(creation.id(), H5D_COMPACT);
  return Handle(checked(
      H5Dcreate2(group.id(), name.c_str(), type.id(), space_of(extent).id(), H5P_DEFAULT, creation.id(), H5P_DEFAULT),
      "write", name));
}

Handle open_dataset(const Handle& group, const std::string& name) {
  return Handle(group.checked_read(H5Dopen2(group.id(), name.c_str(), H5P_DEFAULT), name));
}

void write_rows(const Handle& dataset, std::string_view name, Element element, const void* values, std::size_t first,
                const Extent& part) {
  const std::size_t count = count_of(part);
  if (count == 0) return;
  with_c_values(element, values, count, [&](const void* buffer) {
    checked(H5Dwrite(dataset.id(), type_of(element).id(), space_of(part).id(), rows_of(dataset, first, part).id(),
                     transfer_for(count).id(), buffer),
            "write", name);
  });
}

/// HDF5 spends 40 bytes and a microsecond on each text of variable length, so a long list of short texts is padded to
/// one width instead. Returns whether it was.
bool write_padded(const Handle& group, const std::string& name, std::span<const std::string> texts,
                  const Extent& extent) {
  if (texts.size() < least_padded_texts) return false;
  std::size_t width = 1;
  for (const std::string& text : texts) width = std::max(width, text.size());
  if (width > widest_padded_text) return false;
  std::string bytes(texts.size() * width, '\0');
  for (std::size_t index = 0; index < texts.size(); ++index) texts[index].copy(&bytes[index * width], width);
  const Handle type = text_type(width);
  H5Tset_strpad(type.id(), H5T_STR_NULLPAD);
  checked(
      H5Dwrite(create_dataset(group, name, type, extent).id(), type.id(), H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes.data()),
      "write", name);
  return true;
}

void read_padded(const Handle& type, std::span<std::string> texts, const auto& read) {
  const std::size_t width = H5Tget_size(type.id());
  std::string bytes(texts.size() * width, '\0');
  read(type, bytes.data());
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::string_view padded(&bytes[index * width], width);
    texts[index] = padded.substr(0, padded.find('\0'));
  }
}

}  // namespace

double seconds_writing_results() { return writing_seconds; }

void Group::write_dataset(const std::string& name, Element element, const void* values, const Extent& extent) const {
  const WritingTimer timer;
  if (element == Element::text &&
      write_padded(handle_, name, {static_cast<const std::string*>(values), count_of(extent)}, extent))
    return;
  write_rows(create_dataset(handle_, name, type_of(element), extent), name, element, values, 0, extent);
}

void Group::write_slices(const std::string& name, std::span<const std::vector<double>> slices,
                         const Extent& each) const {
  const WritingTimer timer;
  const Handle dataset = create_dataset(handle_, name, type_of(Element::real), with_rows(slices.size(), each));
  for (std::size_t index = 0; index < slices.size(); ++index) {
    if (slices[index].size() != count_of(each)) throw std::logic_error("the slices of " + name + " differ in length");
    write_rows(dataset, name, Element::real, slices[index].data(), index, with_rows(1, each));
  }
}

Handle Group::create_growing(const std::string& name, Element element, const Extent& row) const {
  const auto rank = static_cast<int>(row.size() + 1);
  std::vector<hsize_t> most = dimensions_of(with_rows(0, row));
  most[0] = H5S_UNLIMITED;
  const Handle space(H5Screate_simple(rank, dimensions_of(with_rows(0, row)).data(), most.data()));
  const Handle creation(H5Pcreate(H5P_DATASET_CREATE));
  const std::size_t chunk_rows = 1 + (chunk_elements / std::max<std::size_t>(count_of(row), 1));
  H5Pset_chunk(creation.id(), rank, dimensions_of(with_rows(chunk_rows, row)).data());
  return Handle(checked(H5Dcreate2(handle_.id(), name.c_str(), type_of(element).id(), space.id(), H5P_DEFAULT,
                                   creation.id(), H5P_DEFAULT),
                        "write", name));
}

void Group::append_rows(const Handle& dataset, Element element, const void* values, std::size_t first,
                        const Extent& part) {
  const WritingTimer timer;
  std::vector<hsize_t> grown = dimensions_of(part);
  grown[0] += first;
  checked(H5Dset_extent(dataset.id(), grown.data()), "extend", "an array");
  write_rows(dataset, "an array", element, values, first, part);
}

SizedArray::SizedArray(const Group& group, const std::string& name, Element element, const Extent& extent)
    : dataset_(create_dataset(group.handle_, name, type_of(element), extent)), row_(extent.begin() + 1, extent.end()) {}

void SizedArray::put(std::size_t first, std::span<const double> values) const {
  write_rows(dataset_, "an array", Element::real, values.data(), first,
             with_rows(values.size() / count_of(row_), row_));
}

Extent Group::extent(const std::string& name) const {
  const Handle space(H5Dget_space(open_dataset(handle_, name).id()));
  std::vector<hsize_t> dimensions(H5S_MAX_RANK);
  const auto rank = handle_.checked_read(H5Sget_simple_extent_dims(space.id(), dimensions.data(), nullptr), name);
  return {dimensions.begin(), dimensions.begin() + rank};
}

std::size_t Group::size_to_read(const std::string& name, const Extent& extent, std::size_t element_bytes) {
  auto bytes = static_cast<double>(element_bytes);
  for (const std::size_t length : extent) bytes *= static_cast<double>(length);
  require_memory(bytes, "Reading " + name);
  return count_of(extent);
}

void Group::read_dataset(const std::string& name, Element element, void* values, std::size_t first,
                         const Extent& part) const {
  const std::size_t count = count_of(part);
  if (count == 0) return;
  const Handle dataset = open_dataset(handle_, name);
  const auto read = [&](const Handle& type, void* buffer) {
    handle_.checked_read(H5Dread(dataset.id(), type.id(), space_of(part).id(), rows_of(dataset, first, part).id(),
                                 transfer_for(count).id(), buffer),
                         name);
  };
  const Handle stored(H5Dget_type(dataset.id()));
  if (element == Element::text && H5Tget_class(stored.id()) == H5T_STRING && H5Tis_variable_str(stored.id()) == 0) {
    read_padded(stored, {static_cast<std::string*>(values), count}, read);
  } else {
    from_c_values(element, values, count, [&](void* buffer) { read(type_of(element), buffer); });
  }
}

void Group::write_attribute(const std::string& name, Element element, const void* value) const {
  const Handle type = type_of(element);
  const Handle attribute(checked(
      H5Acreate2(handle_.id(), name.c_str(), type.id(), space_of({}).id(), H5P_DEFAULT, H5P_DEFAULT), "write", name));
  with_c_values(element, value, 1,
                [&](const void* buffer) { checked(H5Awrite(attribute.id(), type.id(), buffer), "write", name); });
}

void Group::read_attribute(const std::string& name, Element element, void* value) const {
  const Handle attribute(handle_.checked_read(H5Aopen(handle_.id(), name.c_str(), H5P_DEFAULT), name));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute.id())).id()) != 1) {
    refuse(name + " is not a single value");
  }
  from_c_values(element, value, 1, [&](void* buffer) {
    handle_.checked_read(H5Aread(attribute.id(), type_of(element).id(), buffer), name);
  });
}

}  // namespace ergmpi
