#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/input/labels.hpp"
#include "io/input/table.hpp"

namespace ergmpi::input {

/// An actor of a network. One label can stand for two actors, one of each mode.
struct Member {
  Label label = 0;
  std::uint8_t mode = 0;  ///< 0 or 1
  std::uint32_t row = 0;  ///< in the table of actors, if there is one
};

/// The labels by which the files are joined: those of the actors, and those of the networks.
class Directory {
 public:
  /// The actor that a cell of that row names. It is added if the directory is still open, and else must be known.
  Label actor(std::string_view text, const Table& table, std::size_t row);
  /// Adds the next `count` of the actors 1, 2, 3, ... in that mode and makes their order the known one.
  void add_numbered(std::size_t count, std::uint8_t mode);
  /// Likewise for one actor with a label, which an actor of the other mode may have too.
  void add_named(std::string_view text, std::uint8_t mode) { order.push_back({actors_.add(text), mode}); }
  /// No actor can be added from now on. `source` says where they came from, for messages.
  void close(std::string source) { source_ = std::move(source); }

  [[nodiscard]] bool closed() const { return !source_.empty(); }
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] const Labels& actors() const { return actors_; }

  Labels levels;              ///< of the --by or --time column
  std::vector<Member> order;  ///< by which an unlabelled matrix is joined; empty if the user has fixed none

 private:
  Labels actors_;
  std::string source_;
};

/// Throws an InputError if `count` is over the limit.
void check_actor_count(std::size_t count, std::string_view source);

}  // namespace ergmpi::input
