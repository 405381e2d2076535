#include "engine/enumeration/cores.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "engine/enumeration/symmetry.hpp"
#include "engine/support/random.hpp"

namespace ergmpi {
namespace {

/// Exchanges like actors so that patterns of the same structure tend to become equal. Any exchange keeps the counts
/// exact, so this may miss some: it only colours the actors by their surroundings and sorts them.
class Relabelling {
 public:
  /// `ends` are the free dyads in terms of places, and `class_at` rises.
  Relabelling(std::vector<Dyad> ends, std::vector<std::uint64_t> class_at, bool directed)
      : ends_(std::move(ends)),
        class_at_(std::move(class_at)),
        directed_(directed),
        bit_(class_at_.size() * class_at_.size()) {
    for (std::size_t index = 0; index < ends_.size(); ++index) {
      bit_of(ends_[index]) = Pattern{1} << index;
      if (!directed) bit_of(ends_[index].reversed()) = Pattern{1} << index;
    }
  }

  /// Of a pattern among the first `actors` places.
  Pattern operator()(Pattern pattern, std::size_t actors) {
    colour_.assign(class_at_.begin(), class_at_.begin() + static_cast<std::ptrdiff_t>(actors));
    order_.resize(actors);
    std::iota(order_.begin(), order_.end(), 0);
    for (int round = 0; round < 3; ++round) refine(pattern);
    for (int round = 0; sort_and_single_out() && round < 2; ++round) refine(pattern);

    place_.resize(actors);
    for (Actor place = 0; place < actors; ++place) place_[order_[place]] = place;
    Pattern relabelled = 0;
    for (; pattern != 0; pattern &= pattern - 1) {
      const Dyad tie = ends_[std::countr_zero(pattern)];
      relabelled |= bit_of({place_[tie.tail], place_[tie.head]});
    }
    return relabelled;
  }

 private:
  Pattern& bit_of(Dyad ends) { return bit_[(ends.tail * class_at_.size()) + ends.head]; }

  void refine(Pattern pattern) {
    shade_ = colour_;
    for (std::uint64_t& shade : shade_) shade = Seed::scramble(shade);
    for (; pattern != 0; pattern &= pattern - 1) {
      const Dyad tie = ends_[std::countr_zero(pattern)];
      colour_[tie.tail] += shade_[tie.head];
      colour_[tie.head] += std::rotl(shade_[tie.tail], directed_ ? 32 : 0);
    }
  }

  /// Gives the first actor who shares a colour a new one. False if none does.
  bool sort_and_single_out() {
    std::ranges::sort(order_, {}, [&](Actor actor) { return std::tuple(class_at_[actor], colour_[actor], actor); });
    const auto twin = std::ranges::adjacent_find(order_, {}, [&](Actor actor) { return colour_[actor]; });
    if (twin != order_.end()) --colour_[*twin];
    return twin != order_.end();
  }

  std::vector<Dyad> ends_;
  std::vector<std::uint64_t> class_at_;
  bool directed_;
  std::vector<Pattern> bit_;
  std::vector<std::uint64_t> colour_;
  std::vector<std::uint64_t> shade_;
  std::vector<Actor> order_;
  std::vector<Actor> place_;
};

}  // namespace

Cores::Cores(const Model& model, FreeDyads free_dyads) : free(std::move(free_dyads)) {
  constexpr std::size_t least_left = 5;  // a relabelling costs about as much as 2^5 toggles
  constexpr double most_relabellings = 0x1p22;
  if (free.dyads.size() < 2 * least_left) return;

  std::map<Actor, Actor> place_of;
  std::vector<std::uint64_t> class_at;
  std::size_t like_actors = 0;
  for (const std::vector<Actor>& members : interchangeable_actors(model, free)) {
    for (const Actor actor : members) place_of.emplace(actor, place_of.size());
    class_at.resize(place_of.size(), class_at.size());
    if (members.size() > 1) like_actors = place_of.size();
  }
  const auto later_end = [&](Dyad dyad) { return std::max(place_of[dyad.tail], place_of[dyad.head]); };
  std::ranges::stable_sort(free.dyads, {}, later_end);
  std::vector<Dyad> ends;
  ends.reserve(free.dyads.size());
  for (const Dyad dyad : free.dyads) ends.push_back({place_of[dyad.tail], place_of[dyad.head]});

  Relabelling relabel(std::move(ends), std::move(class_at), model.shape().directed);
  PatternSearch search(model, free);
  for (Actor actors = 1; actors <= like_actors; ++actors) {
    const auto end =
        static_cast<std::size_t>(std::ranges::lower_bound(free.dyads, actors, {}, later_end) - free.dyads.begin());
    const double relabellings = std::ldexp(static_cast<double>(list.size()), static_cast<int>(end - settled));
    if (end + least_left > free.dyads.size() || relabellings > most_relabellings) return;

    std::unordered_map<Pattern, double> counts;
    for (const Core& core : list) {
      search.extend(core.pattern, settled, end, [&](Pattern grown) { counts[relabel(grown, actors)] += core.count; });
    }
    list.clear();
    for (const auto& [pattern, count] : counts) list.push_back({pattern, count});
    std::ranges::sort(list, {}, &Core::pattern);
    settled = end;
  }
}

}  // namespace ergmpi
