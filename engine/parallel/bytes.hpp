#pragma once

#include <cereal/cereal.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/support/random.hpp"

namespace ergmpi {

using Bytes = std::string;

/// cereal's binary archive without the stream under it, which would cost a virtual call for each number.
class ByteWriter : public cereal::OutputArchive<ByteWriter, cereal::AllowEmptyClassElision> {
 public:
  explicit ByteWriter(Bytes& bytes) : OutputArchive(this), bytes_(bytes) {}

  void write(const void* data, std::size_t size) { bytes_.append(static_cast<const char*>(data), size); }

 private:
  Bytes& bytes_;
};

class ByteReader : public cereal::InputArchive<ByteReader, cereal::AllowEmptyClassElision> {
 public:
  explicit ByteReader(std::string_view bytes) : InputArchive(this), rest_(bytes) {}

  void read(void* data, std::size_t size) {
    if (size > rest_.size()) throw std::runtime_error("A message ends too soon.");
    rest_.remove_prefix(rest_.copy(static_cast<char*>(data), size));
  }

 private:
  std::string_view rest_;
};

template <class Number>
  requires std::is_arithmetic_v<Number>
void save(ByteWriter& writer, const Number& number) {
  writer.write(&number, sizeof number);
}
template <class Number>
  requires std::is_arithmetic_v<Number>
void load(ByteReader& reader, Number& number) {
  reader.read(&number, sizeof number);
}

template <class Pointer>
void save(ByteWriter& writer, const cereal::BinaryData<Pointer>& block) {
  writer.write(block.data, block.size);
}
template <class Pointer>
void load(ByteReader& reader, cereal::BinaryData<Pointer>& block) {
  reader.read(block.data, block.size);
}

/// A struct of integers with no padding, such as a dyad. Lists of them are copied whole.
template <class T>
concept Packed = std::is_class_v<T> && std::has_unique_object_representations_v<T>;

template <Packed T>
void save(ByteWriter& writer, const std::vector<T>& list) {
  writer(list.size());
  writer.write(list.data(), list.size() * sizeof(T));
}
template <Packed T>
void load(ByteReader& reader, std::vector<T>& list) {
  std::size_t size = 0;
  reader(size);
  list.resize(size);
  reader.read(list.data(), size * sizeof(T));
}

template <class Archive>
concept ByteArchive = std::is_same_v<Archive, ByteWriter> || std::is_same_v<Archive, ByteReader>;

template <ByteArchive Archive, class T>
void serialize(Archive& archive, cereal::NameValuePair<T>& named) {
  archive(named.value);
}
template <ByteArchive Archive, class T>
void serialize(Archive& archive, cereal::SizeTag<T>& tag) {
  archive(tag.size);
}

template <class T>
Bytes to_bytes(const T& value) {
  Bytes bytes;
  ByteWriter{bytes}(value);
  return bytes;
}

template <class T>
T from_bytes(std::string_view bytes) {
  T value{};
  ByteReader{bytes}(value);
  return value;
}

/// A 64-bit checksum, which continues `before`. It guards against accidents, not forgery.
inline std::uint64_t checksum(std::string_view bytes, std::uint64_t before = 0) {
  return Seed{before}.then(std::hash<std::string_view>{}(bytes)).key;
}

}  // namespace ergmpi

CEREAL_SETUP_ARCHIVE_TRAITS(ergmpi::ByteReader, ergmpi::ByteWriter)
