#include "tests/io/input/reading.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi {

TEST_CASE("a symmetric matrix gives the same network however it was saved") {
  const auto* const text = GENERATE(
      ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "id,c,a,b\nb,1,1,-\nc,-,0,1\na,0,-,1\n", "a,b,c\n0,1,0\n1,0,1\n0,1,0\n",
      "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", "a,0,1,0\nb,1,0,1\nc,0,1,0\n", "0 1 0\n1 0 1\n0 1 0\n", "0\n1 0\n0 1 0\n",
      ",a,b,c\na\nb,1\nc,0,1\n", ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,0,0\n", ",a,b,c\na,NA,NA,NA\nb,1,NA,NA\nc,0,1,NA\n",
      ",a,b,c\na,,1,\nb,1,,1\nc,,1,\n", ",V1,V2,V3\n1,0,1,0\n2,1,0,1\n3,0,1,0\n",
      "Friends\n;a;b;c\na;0;0,5;0\nb;0,5;0;2\nc;0;2;0\n",
      ",a,b,c\na,FALSE,TRUE,FALSE\nb,TRUE,FALSE,TRUE\nc,FALSE,TRUE,FALSE\n");
  CAPTURE(text);
  const Network network = Reading().matrix(text).nodes("id\na\nb\nc\n").network();
  CHECK(ties_of(network) == "a-b b-c");
  CHECK(network.missing.empty());
}

TEST_CASE("a matrix may have numbers as labels, weights and unobserved dyads") {
  const auto read = [](const char* text) { return Reading(NetworkKind::directed).matrix(text).network(); };
  CHECK(ties_of(read(",5,7\n5,0,1\n7,0,0\n")) == "5-7");
  CHECK(ties_of(read("0,1,2\n0,1,0\n0,0,0\n0,0,0\n")) == "0-1");
  CHECK(ties_of(read("0,1\n0,0\n")) == "1-2");
  CHECK(covariate_of(read(",a,b\na,0,3\nb,-1,0\n"), "weight") == "a-b=3 b-a=-1");
  const Network partial = read(",a,b\na,NA,NA\nb,1,NA\n");
  CHECK(spelled(partial, partial.missing) == "a-b");
  CHECK_THROWS_WITH(read("0,1,2\n1,0,1\n2,0,0\n"), ContainsSubstring("--header"));
  CHECK_THROWS_WITH(read(",a,b,c\na\nb,1\nc,0,1\n"), ContainsSubstring("--undirected"));
}

TEST_CASE("faults in a matrix name their cause") {
  const auto [text, cause] = GENERATE(table<const char*, const char*>({
      {",a,b,c\na,0,1,0\nb,0,0,1\nc,0,1,0\n", "line 2 (row 'a', column 'b') has '1', but"},
      {",a,b,c\na,0,1,\nb,1,0,1\nc,0,1,0\n", "(row 'a', column 'c'): the cell is empty"},
      {",a,b,c\na,0,1,x\nb,1,0,1\nc,0,1,0\n", "'x' is not a finite number"},
      {",a,b,c\na,0,1,0\nb,1,0,1\n", "2 rows and 3 columns"},
      {",a,b\na,0,1\na,1,0\n", "two rows 'a'"},
      {",a,z\na,0,1\nb,1,0\n", "column 'z' but no such row"},
      {"0,1\n1,0\n", "need 3 and 3"},
  }));
  CHECK_THROWS_WITH(Reading().matrix(text).nodes("id\na\nb\nc\n").network(), ContainsSubstring(cause));
}

TEST_CASE("a two-mode matrix has the first mode in its rows, unless the actors say otherwise") {
  const auto* const nodes = "id,mode\nx,1\ny,1\na,2\nb,2\nc,2\n";
  const auto* const text = GENERATE(",a,b,c\nx,1,0,0\ny,0,1,1\n", "1,0,0\n0,1,1\n", ",x,y\na,1,0\nb,0,1\nc,0,1\n",
                                    ",x,y,a,b,c\nx,0,0,1,0,0\ny,0,0,0,1,1\na,1,0,0,0,0\nb,0,1,0,0,0\nc,0,1,0,0,0\n");
  CAPTURE(text);
  CHECK(ties_of(Reading(NetworkKind::bipartite).matrix(text).nodes(nodes).network()) == "x-a y-b y-c");
  CHECK(ties_of(Reading(NetworkKind::bipartite).matrix(",1,2\n1,1,0\n2,1,0\n").network()) == "1-1 2-1");
}

TEST_CASE("a covariate is a matrix or a list, and its faults wait until it is read") {
  const auto read = [](const char* text) {
    return covariate_of(Reading().edges("from,to\na,b\n").nodes("id\na\nb\nc\n").covariate(text).network());
  };
  CHECK(read(",c,a,b\nc,0,2,3\na,2,0,1\nb,3,1,0\n") == "a-b=1 a-c=2 b-c=3");
  CHECK(read("0 1 2\n1 0 3\n2 3 0\n") == "a-b=1 a-c=2 b-c=3");
  CHECK(read("a,b,1\nc,a,2\nb,c,3\n") == "a-b=1 a-c=2 b-c=3");
  CHECK(read("from,to\nb,a\n") == "a-b=1");
  CHECK(read(",a,b,c,z\na,0,1,0,9\nb,1,0,0,9\nc,0,0,0,9\nz,9,9,9,0\n") == "a-b=1");
  CHECK_THAT(read(",a,b\na,0,1\nb,1,0\n"), ContainsSubstring("no row or column for the actor 'c'"));
  CHECK_THAT(read("a,b,1\nb,a,2\n"), ContainsSubstring("line 2") && ContainsSubstring("symmetric"));
  CHECK_THAT(read("from,to,km\na,b,NA\n"), ContainsSubstring("line 2: the value of 'km' is missing for 'a' and 'b'"));
  CHECK_THAT(read("from,to\na,z\n"), ContainsSubstring("'z' is not in"));
  CHECK_THAT(covariate_of(Reading().edges("from,to\na,b\n").covariate("0,1\n1,0\n").network()),
             ContainsSubstring("does not label its actors"));
}

TEST_CASE("gaps in a list of covariate values get a warning") {
  Reading reading(NetworkKind::directed);
  CHECK(covariate_of(reading.edges("from,to\na,b\n").covariate("from,to,km\na,b,4\n").network()) == "a-b=4");
  CHECK_THAT(reading.warnings, ContainsSubstring("no row for 1 dyad"));
}

TEST_CASE("GraphML from igraph takes its labels from the names") {
  Reading reading;
  reading.graphml(R"(<?xml version="1.0" encoding="UTF-8"?>
    <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
      <key id="g_name" for="graph" attr.name="name" attr.type="string"/>
      <key id="v_name" for="node" attr.name="name" attr.type="string"/>
      <key id="v_age" for="node" attr.name="age" attr.type="double"/>
      <key id="v_type" for="node" attr.name="type" attr.type="boolean"/>
      <key id="e_weight" for="edge" attr.name="weight" attr.type="double"/>
      <graph id="G" edgedefault="undirected">
        <data key="g_name">Club</data>
        <node id="n0"><data key="v_name">R&amp;D</data><data key="v_age">NaN</data><data key="v_type">true</data></node>
        <node id="n1"><data key="v_type">false</data><data key="v_name">Bo</data><data key="v_age">31</data></node>
        <edge source="n0" target="n1"><data key="e_weight">2.5</data></edge>
      </graph>
    </graphml>)");
  const Network network = reading.network();
  CHECK(covariate_of(network, "weight") == "R&D-Bo=2.5");
  CHECK(attribute_of(network, "age") == "|31");
  CHECK(attribute_of(network, "type") == "TRUE|FALSE");
  reading.source.kind = NetworkKind::bipartite;
  CHECK(ties_of(reading.network()) == "Bo-R&D");
  reading.source.kind = NetworkKind::directed;
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("undirected edges"));
}

TEST_CASE("GraphML from networkx and Gephi takes its labels from the ids") {
  Reading reading(NetworkKind::directed);
  const Network network = reading
                              .graphml(R"(<graphml>
      <key attr.name="label" attr.type="string" for="node" id="label"/>
      <key id="d0" for="node" attr.name="team" attr.type="string"><default>red</default></key>
      <graph edgedefault="directed">
        <edge source="b" target="a"/>
        <node id="a"><data key="label">Ann</data></node>
        <node id="b"><data key="label">Bob</data><data key="d0">blue</data></node>
        <node id="c"/>
      </graph></graphml>)")
                              .network();
  CHECK(actors_of(network) == "a b c");
  CHECK(ties_of(network) == "b-a");
  CHECK(attribute_of(network, "team") == "red|blue|red");
}

TEST_CASE("faults in GraphML name their cause") {
  const auto [text, cause] = GENERATE(table<const char*, const char*>({
      {"from,to\na,b\n", "line 1: this is not XML"},
      {"<graphml><graph/></graphml>", "no GraphML nodes"},
      {"<graphml><graph><node id='a'><graph/></node></graph></graphml>", "nested graph"},
      {"<graphml><graph><node id='a'/>\n<edge source='a' target='z'/></graph></graphml>", "line 2: the actor 'z'"},
  }));
  CHECK_THROWS_WITH(Reading().graphml(text).network(), ContainsSubstring(cause));
}

}  // namespace ergmpi
