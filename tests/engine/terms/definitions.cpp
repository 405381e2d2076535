#include "tests/engine/terms/definitions.hpp"

#include <algorithm>
#include <cmath>

namespace ergmpi::testing {
namespace {

using Weight = std::function<double(double count)>;
using Path = bool (*)(const Adjacency&, Actor i, Actor j, Actor k);
using PairFilter = bool (*)(const Adjacency&, Actor i, Actor j);

Weight exactly(double wanted) {
  return [=](double count) { return count == wanted ? 1 : 0; };
}
Weight at_least(double least) {
  return [=](double count) { return count >= least ? 1 : 0; };
}
Weight geometric(double decay) {
  return [=](double count) { return std::exp(decay) * (1 - std::pow(1 - std::exp(-decay), count)); };
}
double pairs_among(double count) { return count * (count - 1) / 2; }
double triples_among(double count) { return count * (count - 1) * (count - 2) / 6; }

bool same_group(Actor i, Actor j) { return i % 3 == j % 3; }
bool same_team(Actor i, Actor j) { return (i % 4 == 1) == (j % 4 == 1); }
bool in_mode(const Adjacency& y, Actor actor, const std::string& prefix) {
  return !prefix.starts_with('b') || (actor < y.shape.first_mode) == (prefix == "b1");
}

/// Over ordered pairs if directed, else over unordered ones.
template <class Value>
Count over_pairs(const Value& value) {
  return [=](const Adjacency& y) {
    double sum = 0;
    for (Actor i = 0; i < y.shape.actors; ++i) {
      for (Actor j = y.shape.directed ? 0 : i; j < y.shape.actors; ++j) sum += i == j ? 0 : value(y, i, j);
    }
    return sum;
  };
}

Count over_ties(double (*value)(Actor, Actor)) {
  return over_pairs([=](const Adjacency& y, Actor i, Actor j) { return y(i, j) ? value(i, j) : 0; });
}

double degree_of(const Adjacency& y, Actor actor, bool incoming = false) {
  double degree = 0;
  for (Actor other = 0; other < y.shape.actors; ++other)
    degree += static_cast<double>(incoming ? y(other, actor) : y(actor, other));
  return degree;
}

Count over_degrees(const std::string& prefix, const Weight& weight) {
  return [=](const Adjacency& y) {
    double sum = 0;
    for (Actor i = 0; i < y.shape.actors; ++i)
      sum += in_mode(y, i, prefix) ? weight(degree_of(y, i, prefix == "i")) : 0;
    return sum;
  };
}

Count over_partners(PairFilter counted, Path path, const Weight& weight) {
  return over_pairs([=](const Adjacency& y, Actor i, Actor j) {
    if (!counted(y, i, j)) return 0.0;
    double partners = 0;
    for (Actor k = 0; k < y.shape.actors; ++k) partners += path(y, i, j, k) ? 1 : 0;
    return weight(partners);
  });
}

bool is_tied(const Adjacency& y, Actor i, Actor j) { return y(i, j); }
bool outgoing(const Adjacency& y, Actor i, Actor j, Actor k) { return y(i, k) && y(k, j); }
bool incoming(const Adjacency& y, Actor i, Actor j, Actor k) { return y(j, k) && y(k, i); }

/// The simple paths of `steps` more ties that lead from the path's last actor back to its first.
double closings(const Adjacency& y, std::vector<Actor>& path, int steps) {
  if (steps == 1) return y(path.back(), path.front()) ? 1 : 0;
  double found = 0;
  for (Actor next = path.front() + 1; next < y.shape.actors; ++next) {
    if (!y(path.back(), next) || std::count(path.begin(), path.end(), next) > 0) continue;
    path.push_back(next);
    found += closings(y, path, steps - 1);
    path.pop_back();
  }
  return found;
}

Count cycles(int length) {
  return [=](const Adjacency& y) {
    double found = 0;
    for (std::vector<Actor> path{0}; path[0] < y.shape.actors; ++path[0]) found += closings(y, path, length);
    return y.shape.directed ? found : found / 2;
  };
}

/// Triads with so many mutual and asymmetric pairs.
Count triads(int mutual, int asymmetric) {
  return over_pairs([=](const Adjacency& y, Actor i, Actor j) {
    const auto state = [&](Actor a, Actor b) { return y(a, b) && y(b, a) ? 10 : static_cast<int>(y(a, b) || y(b, a)); };
    double found = 0;
    for (Actor k = j + 1; i < j && k < y.shape.actors; ++k) {
      found += state(i, j) + state(i, k) + state(j, k) == (10 * mutual) + asymmetric ? 1 : 0;
    }
    return found;
  });
}

/// The count on the graph that has the ties for which `tied` holds.
Count on_ties(const Count& count, bool symmetric, PairFilter tied) {
  return [=](const Adjacency& y) {
    Adjacency derived({y.shape.actors, y.shape.directed && !symmetric}, {});
    for (Actor i = 0; i < y.shape.actors; ++i) {
      for (Actor j = derived.shape.directed ? 0 : i; j < y.shape.actors; ++j) {
        if (i != j && tied(y, i, j)) derived.toggle({i, j});
      }
    }
    return count(derived);
  };
}

void define_degree_terms(std::vector<Definition>& all) {
  for (const std::string prefix : {"", "i", "o", "b1", "b2"}) {
    const auto sum = [&](const Weight& weight) { return over_degrees(prefix, weight); };
    all.push_back({prefix + "degree(c(0, 2))", {sum(exactly(0)), sum(exactly(2))}});
    all.push_back({prefix + "degrange(c(1, 3), c(2, Inf))", {sum(exactly(1)), sum(at_least(3))}});
    all.push_back({(prefix.empty() ? "k" : prefix) + "star(2:3)", {sum(pairs_among), sum(triples_among)}});
    all.push_back({"gw" + prefix + "degree(0.7, fixed=TRUE)", {sum(geometric(0.7))}});
    if (prefix.starts_with('b')) {
      all.push_back({prefix + "mindegree(3)", {sum(at_least(3))}});
    } else {
      all.push_back({prefix + "degree1.5", {sum([](double degree) { return std::pow(degree, 1.5); })}});
    }
    if (prefix.size() != 1) all.push_back({prefix + "concurrent", {sum(at_least(2))}});
  }
}

void define_partner_terms(std::vector<Definition>& all) {
  using Y = const Adjacency&;
  const std::vector<std::pair<std::string, Path>> paths{
      {"OTP", outgoing},
      {"ITP", incoming},
      {"RTP", [](Y y, Actor i, Actor j, Actor k) { return outgoing(y, i, j, k) && incoming(y, i, j, k); }},
      {"OSP", [](Y y, Actor i, Actor j, Actor k) { return y(i, k) && y(j, k); }},
      {"ISP", [](Y y, Actor i, Actor j, Actor k) { return y(k, i) && y(k, j); }}};
  const auto define = [&](const std::string& name, const std::string& more, PairFilter counted, Path path) {
    all.push_back({name + "(c(0, 2)" + more + ")",
                   {over_partners(counted, path, exactly(0)), over_partners(counted, path, exactly(2))}});
    all.push_back({"gw" + name + "(0.6, fixed=TRUE" + more + ")", {over_partners(counted, path, geometric(0.6))}});
  };
  for (const auto& [type, path] : paths) {
    const std::string more = ", type='" + type + "'";
    define("esp", more, is_tied, path);
    define("dsp", more, [](Y /*y*/, Actor /*i*/, Actor /*j*/) { return true; }, path);
    define("nsp", more, [](Y y, Actor i, Actor j) { return !y(i, j); }, path);
  }
  define("b1dsp", "", [](Y y, Actor /*i*/, Actor j) { return j < y.shape.first_mode; }, outgoing);
  define("b2dsp", "", [](Y y, Actor i, Actor /*j*/) { return i >= y.shape.first_mode; }, outgoing);
  all.push_back({"transitiveties", {over_partners(is_tied, outgoing, at_least(1))}});
  all.push_back({"cyclicalties", {over_partners(is_tied, incoming, at_least(1))}});
}

}  // namespace

std::vector<Definition> definitions() {
  using Y = const Adjacency&;
  const Count edges = over_ties([](Actor /*i*/, Actor /*j*/) { return 1.0; });
  const Count ttriple = over_partners(is_tied, outgoing, [](double count) { return count; });
  const Count triangle = [=](Y y) { return cycles(3)(y) + (y.shape.directed ? ttriple(y) : 0); };
  const Count two_stars = over_degrees("", pairs_among);
  const PairFilter within_teams = [](Y y, Actor i, Actor j) { return y(i, j) && same_team(i, j); };
  std::vector<Definition> all{
      {"edges", {edges}},
      {"nodematch('group')", {over_ties([](Actor i, Actor j) { return same_group(i, j) ? 1.0 : 0; })}},
      {"nodecov('grade')", {over_ties([](Actor i, Actor j) { return 1.0 * ((i % 2) + (j % 2)); })}},
      {"absdiff(~3*grade, 2)", {over_ties([](Actor i, Actor j) { return 9.0 * ((i + j) % 2); })}},
      {"nodeifactor('group', levels='c')", {over_ties([](Actor /*i*/, Actor j) { return j % 3 == 2 ? 1.0 : 0; })}},
      {"mutual", {over_pairs([](Y y, Actor i, Actor j) { return y(i, j) && y(j, i) ? 0.5 : 0; })}},
      {"asymmetric", {over_pairs([](Y y, Actor i, Actor j) { return y(i, j) && !y(j, i) ? 1 : 0; })}},
      {"triangle", {triangle}},
      {"triangle('team')", {on_ties(triangle, false, within_teams)}},
      {"ttriple", {ttriple}},
      {"ctriple", {cycles(3)}},
      {"cycle(3:5)", {cycles(3), cycles(4), cycles(5)}},
      {"opentriad", {triads(2, 0)}},
      {"simmelian", {triads(3, 0)}},
      {"nearsimmelian", {triads(2, 1)}},
      {"balance", {[](Y y) { return triads(1, 0)(y) + triads(3, 0)(y); }}},
      {"tripercent", {[=](Y y) { return triangle(y) == 0 ? 0 : 100 * triangle(y) / (triangle(y) + triads(2, 0)(y)); }}},
      {"degcrossprod", {over_pairs([=](Y y, Actor i, Actor j) {
         return y(i, j) ? degree_of(y, i) * degree_of(y, j) / (2 * edges(y)) : 0;
       })}},
      {"kstar(2, 'team')", {on_ties(two_stars, false, within_teams)}},
      {"F(~dsp(1), ~nodematch('team'))",
       {on_ties(over_partners([](Y /*y*/, Actor /*i*/, Actor /*j*/) { return true; }, outgoing, exactly(1)), false,
                within_teams)}},
      {"Symmetrize(~triangle)", {on_ties(triangle, true, [](Y y, Actor i, Actor j) { return y(i, j) || y(j, i); })}},
      {"Symmetrize(~kstar(2), 'strong')",
       {on_ties(two_stars, true, [](Y y, Actor i, Actor j) { return y(i, j) && y(j, i); })}},
      {"S(~cycle(4), ~vertex.names != '1')",
       {on_ties(cycles(4), false, [](Y y, Actor i, Actor j) { return y(i, j) && i * j > 0; })}},
      {"Sum(list(2 ~ edges, -1 ~ cycle(4)), 'x')", {[=](Y y) { return (2 * edges(y)) - cycles(4)(y); }}},
      {"Prod(list(2 ~ edges, ~cycle(4)), 'x')", {[=](Y y) { return edges(y) * edges(y) * cycles(4)(y); }}},
      {"Log(~edges, -2)", {[=](Y y) { return edges(y) == 0 ? -2 : std::log(edges(y)); }}},
  };
  define_degree_terms(all);
  define_partner_terms(all);
  return all;
}

}  // namespace ergmpi::testing
