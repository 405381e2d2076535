#include <algorithm>
#include <array>
#include <numeric>

#include "engine/support/random.hpp"
#include "tests/io/input/reading.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi {
namespace {

using Rows = std::vector<std::vector<std::string>>;

/// Makes up a network and saves it as some person or program might.
class Saver {
 public:
  explicit Saver(std::uint64_t seed) : random_(Seed{seed}.then("saving")) {
    const std::array<std::string, 6> stems{"", "00", "Zoë ", "de Wit, J", "\"Al\"; ", "#"};
    const std::string& stem = stems[random_.below(stems.size())];
    network.shape = {.actors = static_cast<Actor>(4 + random_.below(9)), .directed = sometimes()};
    if (!network.shape.directed && sometimes()) network.shape.first_mode = 2;
    for (const Actor actor : shuffled_actors()) network.labels.push_back(stem + std::to_string(actor + 1));
    network.attributes.emplace_back().name = "score";
    network.covariates.emplace_back().name = "x";
    for (Actor tail = 0; tail < network.shape.actors; ++tail) {
      network.attributes[0].cells.push_back(fmt::format("{}.25", random_.below(50)));
      for (Actor head = network.shape.directed ? 0 : tail; head < network.shape.actors; ++head) {
        if (!network.shape.can_tie(tail, head)) continue;
        if (network.ties.empty() || sometimes()) network.ties.push_back({tail, head});
        network.covariates[0].dyads.push_back({tail, head});
        network.covariates[0].values.push_back(static_cast<double>(random_.below(20)) - 5.5);
      }
    }
  }

  bool sometimes() { return random_.below(3) == 0; }

  std::string nodes() {
    Rows rows{{"id", "score", "mode"}};
    for (Actor actor = 0; actor < network.shape.actors; ++actor) {
      rows.push_back({network.labels[actor], network.attributes[0].cells[actor], actor < 2 ? "1" : "2"});
    }
    return save(sometimes() ? with_row_names(rows) : rows);
  }

  /// Without `values`, the dyads are ties.
  std::string list(const std::vector<Dyad>& dyads, const std::vector<double>& values) {
    Rows rows;
    for (std::size_t at = 0; at < dyads.size(); ++at) {
      for (int copies = sometimes() ? 2 : 1; copies > 0; --copies) {
        const Dyad dyad = !network.shape.directed && sometimes() ? dyads[at].reversed() : dyads[at];
        rows.push_back({network.labels[dyad.tail], network.labels[dyad.head]});
        if (!values.empty()) rows.back().push_back(fmt::format("{}", values[at]));
      }
    }
    std::shuffle(rows.begin(), rows.end(), random_);
    if (sometimes()) return save(rows);
    std::vector<std::string> header{sometimes() ? "who" : "From", "To", "value"};
    header.resize(rows[0].size());
    rows.insert(rows.begin(), header);
    return save(sometimes() ? with_row_names(rows) : rows);
  }

  std::string matrix(const std::vector<Dyad>& dyads, const std::vector<double>& values) {
    const Shape& shape = network.shape;
    std::vector<Actor> down = shuffled_actors();
    const bool half = !shape.directed && !shape.bipartite() && sometimes();
    std::vector<Actor> across = half ? down : shuffled_actors();
    std::erase_if(down, [&](Actor actor) { return shape.bipartite() && actor >= shape.first_mode; });
    std::erase_if(across, [&](Actor actor) { return actor < shape.first_mode; });
    Rows rows{{""}};
    for (const Actor head : across) rows[0].push_back(network.labels[head]);
    for (const Actor tail : down) {
      rows.push_back({network.labels[tail]});
      for (const Actor head : across) {
        if (half && head == tail) break;
        const auto at =
            static_cast<std::size_t>(std::find(dyads.begin(), dyads.end(), shape.dyad(tail, head)) - dyads.begin());
        const double value = at < values.size() ? values[at] : 1;
        rows.back().push_back(fmt::format("{}", at < dyads.size() ? value : 0));
      }
    }
    return save(rows);
  }

  Network network;

 private:
  std::vector<Actor> shuffled_actors() {
    std::vector<Actor> actors(network.shape.actors);
    std::iota(actors.begin(), actors.end(), 0);
    std::shuffle(actors.begin(), actors.end(), random_);
    return actors;
  }

  static Rows with_row_names(Rows rows) {
    for (std::size_t at = 0; at < rows.size(); ++at)
      rows[at].insert(rows[at].begin(), at == 0 ? "" : std::to_string(at));
    return rows;
  }

  std::string save_cell(const std::string& cell, char separator) {
    std::string text;
    for (const char letter : cell) text.append(letter == '"' ? 2 : 1, letter == '.' && separator == ';' ? ',' : letter);
    const std::string padding = sometimes() ? " " : "";
    if (cell.empty() || cell.find_first_of(",; \"") != std::string::npos || sometimes()) {
      return "\"" + padding + text + "\"";
    }
    return text + padding;
  }

  std::string save(const Rows& rows) {
    const char separator = std::string_view(",;\t ")[random_.below(4)];
    const std::string line_end = std::array{"\n", "\r\n", "\r"}[random_.below(3)];
    std::string text = sometimes() ? "\xEF\xBB\xBF" : "";
    if (sometimes()) text += "Survey" + line_end + line_end;
    for (const auto& row : rows) {
      for (const std::string& cell : row) text += save_cell(cell, separator) + separator;
      text.pop_back();
      text += random_.below(10) == 0 ? line_end + line_end : line_end;
    }
    UNSCOPED_INFO(text);
    return text;
  }

  Random random_;
};

}  // namespace

TEST_CASE("a random network that is saved in a random way is read back unchanged") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Saver saver(seed);
    const Network& saved = saver.network;
    const Covariate& x = saved.covariates[0];
    Reading reading(saved.shape.directed ? NetworkKind::directed : NetworkKind::undirected);
    if (saved.shape.bipartite()) reading.source.kind = NetworkKind::bipartite;
    reading.nodes(saver.nodes());
    saver.sometimes() ? reading.matrix(saver.matrix(saved.ties, {})) : reading.edges(saver.list(saved.ties, {}));
    reading.covariate(saver.sometimes() ? saver.matrix(x.dyads, x.values) : saver.list(x.dyads, x.values));
    const auto whole = [](const Network& network) {
      return fmt::format("{}\n{}\n{}\n{}\n{}", network.shape.first_mode, actors_of(network), ties_of(network),
                         attribute_of(network, "score"), covariate_of(network));
    };
    REQUIRE(whole(reading.network()) == whole(saved));
  }
}

}  // namespace ergmpi
