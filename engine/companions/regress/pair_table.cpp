#include "engine/companions/regress/pair_table.hpp"

#include <fmt/format.h>
#include <numeric>
#include <unordered_map>

#include "engine/support/error.hpp"
#include "engine/support/suggest.hpp"

namespace ergmpi {

PairTable::PairTable(const Recipe& recipe) : response_(recipe.family, recipe.periods) {
  for (const NamedNetwork& period : recipe.periods) {
    const Model& model = periods_.emplace_back(covariate_model(period.network, recipe.formula));
    if (model.names() == names()) continue;
    throw InputError(fmt::format(
        "The formula gives {} in the period '{}', but {} in '{}'. Name levels that every period has, with levels=.",
        list_names(model.names()), period.name, list_names(names()), recipe.periods.front().name));
  }
  list_entries(recipe.periods, seat_actors());

  classes_ = DyadClasses(shape_);
  std::vector<double> key(shape_.actors);
  for (std::size_t period = 0; period < periods_.size(); ++period) {
    std::ranges::transform(seats_[period], key.begin(), [&](Actor seat) {
      return seat == absent ? absent : periods_[period].classes().class_of(seat);
    });
    classes_.refine(key);
  }
}

std::vector<std::vector<Actor>> PairTable::seat_actors() {
  std::vector<std::vector<Actor>> places(periods_.size());
  shape_.directed = periods_.front().shape().directed;
  for (const bool first_mode : {true, false}) {
    std::unordered_map<std::string_view, Actor> known;
    for (std::size_t period = 0; period < periods_.size(); ++period) {
      const Network& network = periods_[period].network();
      for (Actor seat = 0; seat < network.shape.actors; ++seat) {
        if ((seat < network.shape.first_mode) != first_mode) continue;
        const auto [entry, is_new] = known.try_emplace(network.labels[seat], shape_.actors);
        places[period].push_back(entry->second);
        shape_.actors += is_new ? 1 : 0;
      }
    }
    if (first_mode) shape_.first_mode = shape_.actors;
  }
  for (const std::vector<Actor>& present : places) {
    std::vector<Actor>& seats = seats_.emplace_back(shape_.actors, absent);
    for (Actor seat = 0; seat < present.size(); ++seat) seats[present[seat]] = seat;
  }
  return places;
}

void PairTable::list_entries(std::span<const NamedNetwork> periods, const std::vector<std::vector<Actor>>& places) {
  const auto for_each_end = [&](auto take) {
    for (std::uint32_t period = 0; period < periods_.size(); ++period) {
      const auto take_both = [&](Dyad dyad, double value) {
        const Actor tail = places[period][dyad.tail];
        const Actor head = places[period][dyad.head];
        take(tail, Entry{head, 2 * period, value});
        take(head, Entry{tail, (2 * period) + (shape_.directed ? 1 : 0), value});
      };
      const Network& network = periods[period].network;
      for (std::size_t tie = 0; tie < network.ties.size(); ++tie) take_both(network.ties[tie], tie_value(network, tie));
      for (const Dyad dyad : network.missing) take_both(dyad, std::nan(""));
    }
  };
  begin_.assign(shape_.actors + 1, 0);
  for_each_end([&](Actor actor, const Entry& /*entry*/) { ++begin_[actor]; });
  std::partial_sum(begin_.begin(), begin_.end(), begin_.begin());
  entries_.resize(begin_.back());
  for_each_end([&](Actor actor, const Entry& entry) { entries_[--begin_[actor]] = entry; });
  for (Actor actor = 0; actor < shape_.actors; ++actor) {
    std::sort(entries_.data() + begin_[actor], entries_.data() + begin_[actor + 1],
              [](const Entry& a, const Entry& b) { return std::pair(a.other, a.slot) < std::pair(b.other, b.slot); });
  }
}

std::vector<PairTable::Block> PairTable::blocks() const {
  // Each block returns a square matrix, which should cost less than its rows.
  const std::size_t worthwhile = std::max<std::size_t>(1 << 19, 4 * names().size() * names().size());
  std::vector<Block> blocks;
  std::size_t work = worthwhile;
  for (std::uint32_t index = 0; index < classes_.count(); ++index) {
    if (work >= worthwhile) {
      blocks.push_back({index, index});
      work = 0;
    }
    ++blocks.back().last;
    work += classes_.count() * periods_.size();
    for (const Actor actor : classes_.members(index)) work += begin_[actor + 1] - begin_[actor];
  }
  return blocks;
}

}  // namespace ergmpi
