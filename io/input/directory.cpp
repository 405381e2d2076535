#include "io/input/directory.hpp"

#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/support/limits.hpp"
#include "io/input/lookalikes.hpp"

namespace ergmpi::input {

Label Directory::actor(std::string_view text, const Table& table, std::size_t row) {
  if (const Label label = actors_.find(text); label != Labels::absent) return label;
  if (text.empty()) throw InputError(fmt::format("{}: a cell that should name an actor is empty.", table.where(row)));
  if (text.find('\n') != std::string_view::npos) {
    throw InputError(fmt::format("{}: a label runs over several lines. Is a quotation mark stray?", table.where(row)));
  }
  if (closed()) {
    throw InputError(fmt::format("{}: the actor '{:.200}' is not in {}.{}", table.where(row), text, source_,
                                 point_to_nearest(text, actors_)));
  }
  check_actor_count(actors_.size() + 1, table.source());
  return actors_.add(text);
}

void Directory::add_numbered(std::size_t count, std::uint8_t mode) {
  for (std::size_t added = 0; added < count; ++added) {
    order.push_back({.label = actors_.add(std::to_string(actors_.size() + 1)), .mode = mode});
  }
}

void check_actor_count(std::size_t count, std::string_view source) {
  if (count <= max_actors) return;
  throw InputError(fmt::format("{} has at least {} actors, and the limit is {} ({} million).", source, count,
                               max_actors, max_actors / 1'000'000));
}

}  // namespace ergmpi::input
