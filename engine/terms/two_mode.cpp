// Two-mode terms that count stars by the levels of their actors.

#include <algorithm>
#include <cmath>
#include <fmt/core.h>

#include "engine/formula/levels.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/count_weights.hpp"
#include "engine/terms/dependent_term.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

/// The mode that a term is named for, and the other.
struct Modes {
  Mode own;

  [[nodiscard]] Mode other() const { return own == Mode::first ? Mode::second : Mode::first; }
  [[nodiscard]] std::string own_prefix() const { return own == Mode::first ? "b1" : "b2"; }
  [[nodiscard]] std::string other_prefix() const { return own == Mode::first ? "b2" : "b1"; }
  /// The dyad with the own mode's end as its tail.
  [[nodiscard]] Dyad own_first(Dyad dyad) const { return own == Mode::first ? dyad : dyad.reversed(); }
};

/// The centre's other neighbours that have the leaf's level.
std::uint32_t like_leaves(const Scene& scene, Actor centre, Actor leaf, const std::vector<std::uint32_t>& codes) {
  const std::uint32_t level = codes[scene.whole(leaf)];
  std::uint32_t alike = 0;
  for (const Actor other : scene.graph.neighbours(centre))
    alike += codes[scene.whole(other)] == level && other != leaf ? 1 : 0;
  return alike;
}

/// count^power, with 0^0 = 0.
class Powers {
 public:
  explicit Powers(double power) : power_(power), small_(256) {
    for (std::uint32_t count = 1; count < small_.size(); ++count) small_[count] = std::pow(count, power);
  }
  double operator()(std::uint32_t count) const {
    return count < small_.size() ? small_[count] : std::pow(count, power_);
  }

 private:
  double power_;
  std::vector<double> small_;
};

/// Two-stars whose leaves match, discounted by the stars that share the leaves (α) or that share a tie (β).
struct MatchingLeaves {
  Modes modes;
  std::vector<std::uint32_t> leaf_codes;
  std::vector<std::uint32_t> centre_codes;  ///< empty unless the statistics are by the centre's level
  std::size_t centre_levels;
  bool by_leaf_level;
  bool by_pair;
  Powers raised;

  void operator()(Scene& scene, Dyad dyad, bool tied, auto add) const {
    const auto [leaf, centre] = modes.own_first(dyad);
    const std::uint32_t level = leaf_codes[scene.whole(leaf)];
    if (level == Factor::none) return;
    const std::size_t statistic = (by_leaf_level ? level * centre_levels : 0) + centre_level(scene, centre);
    if (!by_pair) {
      const std::uint32_t alike = like_leaves(scene, centre, leaf, leaf_codes);
      if (alike > 0) add(statistic, (((alike + 1) * raised(alike)) - (alike * raised(alike - 1))) / 2);
      return;
    }
    for (const Actor other : scene.graph.neighbours(centre)) {
      if (other == leaf || leaf_codes[scene.whole(other)] != level) continue;
      const std::uint32_t shared = shared_centres(scene, leaf, other, centre_level(scene, centre)) - (tied ? 1 : 0);
      add(statistic, raised(shared + 1) - raised(shared));
    }
  }

  [[nodiscard]] std::uint32_t centre_level(const Scene& scene, Actor centre) const {
    return centre_codes.empty() ? 0 : centre_codes[scene.whole(centre)];
  }
  std::uint32_t shared_centres(Scene& scene, Actor leaf, Actor other, std::uint32_t level) const {
    if (centre_codes.empty()) return scene.common.count({leaf}, {other});
    std::uint32_t shared = 0;
    scene.common.for_each({leaf}, {other},
                          [&](Actor centre) { shared += centre_level(scene, centre) == level ? 1 : 0; });
    return shared;
  }
};

Term matching_two_stars(TermCall& call, Modes modes) {
  const double alpha = call.number("alpha");
  const double beta = call.number("beta");
  if (std::min(alpha, beta) < 0 || std::max(alpha, beta) != 1) {
    throw InputError("One of 'alpha' and 'beta' may be between 0 and 1, and the other must be 1.");
  }
  const Factor leaves = call.factor("attr", modes.own);
  const std::string stem = modes.own_prefix() + "nodematch." + leaves.name;
  std::vector<std::string> names = call.flag("diff") ? prefixed(stem + ".", leaves.levels) : std::vector{stem};
  Factor centres{"", {""}, {}};
  if (const std::string by = "by" + modes.other_prefix() + "attr"; call.has(by)) {
    centres = read_factor(call.expression(by), call.network, modes.other());
    require_statistics(names.size() * centres.levels.size());
    for (const std::string& name : std::exchange(names, {})) {
      for (const std::string& longer : prefixed(name + ".", centres.levels)) names.push_back(longer);
    }
  }
  return dependent_term(names, MatchingLeaves{modes, leaves.codes, centres.codes, centres.levels.size(),
                                              call.flag("diff"), alpha < 1, Powers(std::min(alpha, beta))});
}

Term star_mixing(TermCall& call, Modes modes) {
  const std::uint32_t size = call.counts("k", 1)[0];
  const Factor centres = read_factor(call.expression("attr"), call.network, modes.own);
  const Factor leaves = read_factor(call.expression("attr"), call.network, modes.other());
  const bool by_leaf = call.flag("diff");
  const std::size_t per_centre = by_leaf ? leaves.levels.size() : 1;
  require_statistics(centres.levels.size() * per_centre);
  // The first mode's level varies fastest.
  const std::size_t centre_stride = modes.own == Mode::first ? 1 : per_centre;
  const std::size_t leaf_stride = modes.own == Mode::first ? centres.levels.size() : 1;
  Factor cells;
  for (std::uint32_t cell = 0; cell < centres.levels.size() * per_centre; ++cell) {
    const std::string& centre = centres.levels[cell / centre_stride % centres.levels.size()];
    cells.codes.push_back(cell);
    cells.levels.push_back(by_leaf ? centre + "." + leaves.levels[cell / leaf_stride % per_centre] : centre);
  }
  cells = keep_levels(cells, call.levels());
  return dependent_term(prefixed(fmt::format("{}starmix.{}.{}.", modes.own_prefix(), size, centres.name), cells.levels),
                        [=, of_centre = centres.codes, of_leaf = leaves.codes, of_cell = cells.codes](
                            Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
                          const auto [centre, leaf] = modes.own_first(dyad);
                          const std::size_t leaf_level = by_leaf ? of_leaf[scene.whole(leaf)] : 0;
                          const std::uint32_t statistic =
                              of_cell[(of_centre[scene.whole(centre)] * centre_stride) + (leaf_level * leaf_stride)];
                          if (statistic != Factor::none)
                            add(statistic, choose(like_leaves(scene, centre, leaf, of_leaf), size - 1));
                        });
}

Term two_star_census(TermCall& call, Modes modes) {
  const auto factor_of = [&](Mode mode, const std::string& prefix) {
    const Expression& attribute = call.expression(call.has(prefix + "attr") ? prefix + "attr" : "b1attr");
    return keep_levels(read_factor(attribute, call.network, mode), call.expression(prefix + "levels"));
  };
  const Factor centres = factor_of(modes.own, modes.own_prefix());
  const Factor leaves = factor_of(modes.other(), modes.other_prefix());
  const std::size_t height = centres.levels.size();
  require_statistics(height * leaves.levels.size() * (leaves.levels.size() + 1) / 2);
  Factor cells;
  for (std::size_t high = 0; high < leaves.levels.size(); ++high) {
    for (std::size_t cell = 0; cell < (high + 1) * height; ++cell) {
      cells.codes.push_back(static_cast<std::uint32_t>(cells.levels.size()));
      cells.levels.push_back(fmt::format("{}.{}.{}.{}", centres.levels[cell % height], leaves.name,
                                         leaves.levels[cell / height], leaves.levels[high]));
    }
  }
  cells = keep_levels(cells, call.levels("levels2"));
  return dependent_term(prefixed(modes.own_prefix() + "twostar." + centres.name + ".", cells.levels),
                        [=, of_centre = centres.codes, of_leaf = leaves.codes, of_cell = cells.codes](
                            Scene& scene, Dyad dyad, bool /*tied*/, auto add) {
                          const auto [centre, leaf] = modes.own_first(dyad);
                          const std::uint32_t row = of_centre[scene.whole(centre)];
                          if (row == Factor::none) return;
                          for (const Actor other : scene.graph.neighbours(centre)) {
                            const auto [low, high] =
                                std::minmax(of_leaf[scene.whole(leaf)], of_leaf[scene.whole(other)]);
                            if (other == leaf || high == Factor::none) continue;
                            const std::uint32_t statistic = of_cell[(((high * (high + 1) / 2) + low) * height) + row];
                            if (statistic != Factor::none) add(statistic, 1);
                          }
                        });
}

/// The pairs of second-mode actors are numbered row by row above the diagonal.
Term coincidences(TermCall& call) {
  const ActorRange events = actors_of(call.shape, Mode::second);
  require_statistics(std::size_t{events.size()} * (events.size() - 1) / 2);
  const Graph observed(call.shape, call.network.ties);
  CommonByLists common(observed);
  const double least = call.number("active");
  Factor pairs;
  std::vector<std::size_t> active;
  for (Actor low = 0; low < events.size(); ++low) {
    for (Actor high = 0; high < events.size(); ++high) {
      pairs.codes.push_back(high > low ? static_cast<std::uint32_t>(pairs.levels.size()) : Factor::none);
      if (high <= low) continue;
      if (least == 0 || common.count({events.begin + low}, {events.begin + high}) > least) {
        active.push_back(pairs.levels.size());
      }
      pairs.levels.push_back(fmt::format("{}.{}", low + 1, high + 1));
    }
  }
  if (call.has("levels")) active = choose_levels(call.levels(), pairs.levels);
  std::sort(active.begin(), active.end());
  pairs = pairs.keeping(active);
  return dependent_term(prefixed("coincidence.", pairs.levels), [events, codes = pairs.codes](Scene& scene, Dyad dyad,
                                                                                              bool /*tied*/, auto add) {
    const Actor event = scene.whole(dyad.head) - events.begin;
    for (const Actor neighbour : scene.graph.neighbours(dyad.tail)) {
      const Actor other = scene.whole(neighbour) - events.begin;
      const std::uint32_t pair = codes[(std::min(event, other) * events.size()) + std::max(event, other)];
      if (pair != Factor::none) add(pair, 1);
    }
  });
}

}  // namespace

Declarations two_mode_terms() {
  using namespace takes;
  Declarations terms{
      {"coincidence",
       {},
       {levels(), number("active", "0")},
       Suits::two_mode,
       Dependence::general,
       "The shared partners of each second-mode pair; with active, of those observed with more than that.",
       coincidences}};
  for (const Modes modes : {Modes{Mode::first}, Modes{Mode::second}}) {
    const auto declare = [&](const char* stem, std::vector<Parameter> parameters, std::string_view help,
                             Term (*make)(TermCall&, Modes)) {
      terms.push_back({modes.own_prefix() + stem,
                       {},
                       std::move(parameters),
                       Suits::two_mode,
                       Dependence::general,
                       fmt::format(fmt::runtime(help), modes.own == Mode::first ? "first-mode" : "second-mode"),
                       [modes, make](TermCall& call) { return make(call, modes); }});
    };
    declare("nodematch",
            {attribute(), flag("diff"), levels("keep"), number("alpha", "1"), number("beta", "1"),
             optional_attribute(modes.own == Mode::first ? "byb2attr" : "byb1attr"), levels()},
            "Two-paths between {} actors of the same level, discounted by alpha or beta.", matching_two_stars);
    declare("starmix", {number("k"), attribute(), levels("base"), flag("diff", "TRUE")},
            "Stars of k leaves of one level around a {} centre, by the levels of both.", star_mixing);
    declare("twostar",
            {attribute("b1attr"), optional_attribute("b2attr"), levels("base"), levels("b1levels"), levels("b2levels"),
             levels("levels2")},
            "Two-stars around a {} centre, by the levels of all three actors.", two_star_census);
  }
  return terms;
}

}  // namespace ergmpi
