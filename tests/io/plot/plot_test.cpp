#include <algorithm>
#include <type_traits>

#include "io/plot/figure.hpp"
#include "io/plot/graph_layout.hpp"
#include "tests/support/catch.hpp"

using namespace ergmpi;
using namespace ergmpi::plot;

namespace {

std::vector<std::string> labels_for(double low, double high, Axis::Kind kind = Axis::Kind::numbers) {
  Axis axis("", kind);
  axis.range = {low, high};
  std::vector<std::string> labels;
  for (const Tick& tick : Scale(axis, 0, 200).ticks(40, false)) labels.push_back(tick.label);
  return labels;
}

}  // namespace

TEST_CASE("a string stays text, in content and in attributes") {
  const std::string label = "<b a=\"1\">&\x01";
  CHECK(Markup::element("p", {{"title", label}}, label).source() ==
        R"(<p title="&lt;b a=&quot;1&quot;&gt;&amp;\x01">&lt;b a=&quot;1&quot;&gt;&amp;\x01</p>)");
  STATIC_REQUIRE_FALSE(std::is_constructible_v<Literal, std::string>);
}

TEST_CASE("ticks are round, and have the digits that tell them apart") {
  using Labels = std::vector<std::string>;
  CHECK(labels_for(-0.25, 0.55) == Labels{"−0.2", "0", "0.2", "0.4"});
  CHECK(labels_for(0, 2, Axis::Kind::whole_numbers) == Labels{"0", "1", "2"});
  CHECK(labels_for(1.0e9, 1.04e9) == Labels{"1.00e+09", "1.01e+09", "1.02e+09", "1.03e+09", "1.04e+09"});
  CHECK(labels_for(0, 2000, Axis::Kind::log_counts) == Labels{"0", "10", "100", "1000"});
  CHECK(labels_for(7, 7 + 1e-15).size() >= 2);
}

TEST_CASE("long text loses its middle, and never half of a letter") {
  const std::string drawn = text_at({}, "ééééééééééééééééééééz", {.room = 45}).source();
  CHECK(drawn.find("<title>ééééééééééééééééééééz</title>éé…éz</text>") != std::string::npos);
}

TEST_CASE("what is not finite leaves no trace in a figure") {
  const double infinity = std::numeric_limits<double>::infinity();
  Panel panel("", {}, {});
  panel.line({{0, 0}, {1, std::nan("")}, {2, 1}}, pen(black));
  panel.dots({{infinity, 1}}, paint(blue));
  panel.rule_at_y(-infinity, pen(black));
  Figure figure(2, 100);
  figure.add(panel);
  figure.add(Panel("empty", {}, {"", std::vector<std::string>{}}));
  const std::string drawn = figure.svg("").source();
  CHECK(drawn.find("nan") == std::string::npos);
  CHECK(drawn.find("inf") == std::string::npos);
}

TEST_CASE("a layout keeps ties short and actors apart") {
  std::vector<Dyad> ties{{0, 11}, {12, 13}, {13, 14}};
  for (Actor actor = 0; actor < 11; ++actor) ties.push_back({actor, actor + 1});
  const std::vector<Point> places = lay_out(Graph(Shape{20}, ties), 1.5);
  const auto apart = [&](Actor a, Actor b) { return std::hypot(places[a].x - places[b].x, places[a].y - places[b].y); };
  for (const auto [tail, head] : ties) CHECK(apart(tail, head) == Approx(1).margin(0.25));
  CHECK(apart(0, 6) > 4);
  for (Actor a = 0; a < 20; ++a) {
    for (Actor b = 0; b < a; ++b) REQUIRE(apart(a, b) > 0.7);
  }
}
