#include "engine/network/level_order.hpp"
#include "tests/io/input/reading.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi {

TEST_CASE("levels sort as numbers if all are, else as in a dictionary") {
  using Words = std::vector<std::string>;
  CHECK(sorted_levels({"10", "9", "-1.5", "9"}) == Words{"-1.5", "9", "10"});
  CHECK(sorted_levels({"10", "9", "x"}) == Words{"10", "9", "x"});
  CHECK(sorted_levels({"Zoë", "Beta", "beta", "Ådne", "alpha", "a_z"}) ==
        Words{"a_z", "Ådne", "alpha", "beta", "Beta", "Zoë"});
}

TEST_CASE("a list of ties gives the same network however it was saved") {
  const auto* const text =
      GENERATE("from,to\na,b\nb,c\n", "a,b\nb,c", "\xEF\xBB\xBFSource;Target\r\na;b\r\nb;c\r\n", "a\tb\rb\tc\r",
               "  a   b\n b c \n", "from|to\na|b\nb|c\n", "from,\tto\na,\tb\nb,\tc\n",
               "\"\",\"x\",\"y\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n",
               "\"x\" \"y\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "Ties, 2024\n\nfrom,to\na,b\n,\nb,c\n",
               "sep=;\nfrom;to\na;b\nb;c\n", "# made by a script\na b\nb c\n", ",,\n,from,to\n,a,b\n,b,c\n",
               "from,to,\n\" a \",b\xC2\xA0,\nb , c,\n", "from,to\na,b\nfrom,to\nb,c\n", "target,source\nb,a\nc,b\n",
               "id,source,target\n1,a,b\n2,b,c\n", "x,y,weight\na,b,1\nb,c,2\n", "a;b;1,5\nb;c;2,5\n");
  CAPTURE(text);
  CHECK(ties_of(Reading(NetworkKind::directed).edges(text).network()) == "a-b b-c");
  CHECK(ties_of(Reading(NetworkKind::directed).edges(text).nodes("id\na\nb\nc\n").network()) == "a-b b-c");
}

TEST_CASE("a first row that may be a tie or a header is never guessed") {
  Reading reading;
  reading.edges("woman,event\na,b\nb,c\n");
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("--header"));
  reading.source.format.header = true;
  CHECK(ties_of(reading.network()) == "a-b b-c");
  reading.source.format.header = false;
  CHECK(ties_of(reading.network()) == "a-b b-c event-woman");

  CHECK_THROWS_WITH(Reading().edges("V1,V2\nV3,V4\n").network(), ContainsSubstring("--header"));
  CHECK_THROWS_WITH(Reading().edges("state,partner,1990\na,b,4\n").network(), ContainsSubstring("--header"));
  CHECK(ties_of(Reading().edges("0,1\na,b\n").network()) == "a-b");
  CHECK(ties_of(Reading().edges("V1,V2,V3\nV2,V4,1\n").network()) == "V2-V4");
  CHECK(ties_of(Reading().edges("V1,V2\n3,4\n").network()) == "3-4");
  CHECK(ties_of(Reading().edges("1,2\n3,4\n").network()) == "1-2 3-4");
  CHECK(ties_of(Reading().edges("woman,event\na,b\n").nodes("id\na\nb\n").network()) == "a-b");
}

TEST_CASE("two separators that split a file equally well need --separator") {
  Reading reading;
  reading.edges("Li, A.;Wu, B.\nWu, B.;Xi, C.\n");
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("--separator"));
  reading.source.format.separator = ';';
  CHECK(ties_of(reading.network()) == "Li, A.-Wu, B. Wu, B.-Xi, C.");
}

TEST_CASE("text is UTF-8 or what --encoding names") {
  Reading reading;
  reading.edges("from,to\nZo\xEB,Al\n");
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("line 2") && ContainsSubstring("--encoding"));
  reading.source.format.encoding = "windows-1252";
  CHECK(ties_of(reading.network()) == "Al-Zoë");
  reading.source.format.encoding = "UTF-16";
  CHECK(ties_of(reading.edges({"\xFF\xFE\x31\0,\0\x32\0", 8}).network()) == "1-2");
  reading.source.format.encoding = "runes";
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("runes"));
}

TEST_CASE("faults in a list of ties name their cause") {
  const auto [text, cause] = GENERATE(table<const char*, const char*>({
      {"from,to\nAnn,Bobb\n", "line 2: the actor 'Bobb' is not in"},
      {"from,to\nAnn,Bobb\n", "Did you mean 'Bob'?"},
      {"Ann,Nobody\nAnn,Bob\n", "line 1: the actor 'Nobody'"},
      {"from,to\nAnn,Zoe\xCC\x88\n", "how accents are stored"},
      {"from,to\nAnn,\n", "line 2: a cell that should name an actor is empty"},
      {"from,to\nAnn,Bob,Jr.\n", "line 2: the row has 3 cells"},
      {"from,to\n\"Ann,Bob\nBob,Ann\n", "line 2: a quotation mark is never closed"},
      {"from,to\n\"Ann,Bob\n\"Bob\",Ann\n", "line 2: a quotation mark is never closed"},
      {"Ann Bob\nBob\tAnn\n", "may be a title"},
      {"Ann:Bob\n", "--separator"},
      {"\n\n", "is empty"},
  }));
  CHECK_THROWS_WITH(Reading().edges(text).nodes("id\nAnn\nBob\nZoë\n").network(), ContainsSubstring(cause));
}

TEST_CASE("what was set aside is reported") {
  Reading reading;
  const Network network = reading.edges("from,to\na,b\nb,a\na,b\nc,c\nb,d\n").missing("d,b\na,c\n").network();
  CHECK(ties_of(network) == "a-b");
  CHECK(spelled(network, network.missing) == "a-c b-d");
  CHECK_THAT(reading.notes, ContainsSubstring("Read 4 actors, 1 undirected tie, 2 unobserved dyads and 2 isolates."));
  CHECK_THAT(reading.notes, ContainsSubstring("1 loop, 1 repeated row, 1 mirrored row, 1 tie listed in --missing."));
}

TEST_CASE("labels are text, and ones that look alike get a warning") {
  CHECK(actors_of(Reading().edges("10,007\n7,10\n").network()) == "7 007 10");
  Reading reading;
  CHECK(reading.edges("from,to\nAnn,Bob\nann,Bob\n").network().shape.actors == 3);
  CHECK_THAT(reading.warnings, ContainsSubstring("'Ann' and also 'ann'"));

  const std::string pair = GENERATE("100000,1e+05", "7,7.0", "O'Neil,O\u2019Neil", "A B,A \u00a0B", "Jr,Jr.");
  Reading alike;
  CHECK(alike.edges("from,to\n" + pair).network().shape.actors == 2);
  CHECK_THAT(alike.warnings, ContainsSubstring("read as two actors"));
  Reading unlike;
  unlike.edges("from,to\n1-12,11-2\n9007199254740992,9007199254740993\n").network();
  CHECK(unlike.warnings.empty());
}

TEST_CASE("an end that is NA is an actor only if something shows it") {
  CHECK_THROWS_WITH(Reading().edges("from,to\nAnn,Bob\nCy,NA\n").network(), ContainsSubstring("line 3: 'NA'"));
  CHECK(ties_of(Reading().edges("from,to\nNA,ZA\n").network()) == "NA-ZA");
  CHECK(ties_of(Reading().edges("from,to\nCy,NA\n").nodes("id\nCy\nNA\n").network()) == "Cy-NA");
}

TEST_CASE("every row of --edges is a tie unless --tie names a column") {
  Reading reading;
  const Network network = reading.edges("from,to,Weight\na,b,2\nb,c,0\n").network();
  CHECK(ties_of(network) == "a-b b-c");
  CHECK(covariate_of(network, "Weight") == "a-b=2");
  CHECK_THAT(reading.warnings, ContainsSubstring("--tie Weight"));
  reading.source.tie = "weight";
  CHECK(ties_of(reading.network()) == "a-b");
}

TEST_CASE("a table of actors gives the same attributes however it was saved") {
  const auto* const text =
      GENERATE("id,age\nb,1.5\na,NA\nc,30\n", "id;age\nb;1,5\na;\nc;30\n", "id,age\nb,\"1,5\"\na\nc,30\n",
               "\"\",\"age\"\nb,1.5\na,NA\nc,30\n", ",who,age\n0,b,1.5\n1,a,\n2,c,30\n",
               "age\tid\n1.5\tb\nNA\ta\n30\tc\n", "Class list\nwho,age\nb,1.5\na,#N/A\nc,30\n",
               "Made,today\n\nid,age\nb,1.5\na,NA\nc,30\n", "who age\n1 b 1.5\n2 a NA\n3 c 30\n");
  CAPTURE(text);
  const Network network = Reading().edges("from,to\nc,a\na,b\n").nodes(text).network();
  CHECK(actors_of(network) == "b a c");
  CHECK(attribute_of(network, "age") == "1.5||30");
}

TEST_CASE("a table of actors is checked") {
  const auto read = [](const char* nodes) { return Reading().edges("from,to\na,b\n").nodes(nodes).network(); };
  CHECK(actors_of(read("id\na\nb\nJohn Bosco\nde Wit, J.\n")) == "a b John Bosco de Wit, J.");
  CHECK(attribute_of(read("id,n\na\nb\nc\nd\ne,1\n"), "n") == "||||1");
  CHECK(attribute_of(read("id,ok\na,True\nb,false\n"), "ok") == "TRUE|FALSE");
  CHECK(attribute_of(read("id,n\na,\"1,250\"\nb,3\n"), "n") == "1,250|3");
  CHECK_THAT(attribute_of(read("id;n\na;1.250\nb;3\n"), "n"), ContainsSubstring("decimals or thousands"));
  CHECK_THAT(attribute_of(read("id,n,n\na,1,2\nb,3,4\n"), "n"), ContainsSubstring("more than one column 'n'"));
  CHECK_THROWS_WITH(read("id\na\nb\na\n"), ContainsSubstring("line 4: the actor 'a' is already on line 2"));
  CHECK_THROWS_WITH(read("c,red\na,red\nb,blue\n"), ContainsSubstring("needs a header"));
  CHECK_THROWS_WITH(read("id,n\na,1\nb,2\nTotal,3\n"), ContainsSubstring("line 4: 'Total' looks like a total"));
  CHECK_THROWS_WITH(read("id,n\na,1,5\nb,2,5\n"), ContainsSubstring("line 2: the row has 3 cells"));
}

TEST_CASE("a dyad table holds ties, unobserved dyads, covariates and attributes") {
  Reading reading;
  const Network network = reading.dyads("i,j,TIE,km,age\na,b,2,5,30\nb,a,1,5,40\na,c,NA,6,30\nc,b,0,7,50\n").network();
  CHECK(ties_of(network) == "a-b");
  CHECK(spelled(network, network.missing) == "a-c");
  CHECK(covariate_of(network, "km") == "a-b=5 a-c=6 b-c=7");
  CHECK(attribute_of(network, "age") == "30|40|50");
  CHECK_THAT(covariate_of(network, "age"), ContainsSubstring("symmetric"));
  CHECK_THAT(attribute_of(network, "km"), ContainsSubstring("line 4, column 'km' is no attribute"));
  CHECK(reading.warnings.empty());

  reading.dyads("i,j,tie\na,b,1\nb,c,0\n").network();
  CHECK_THAT(reading.warnings, ContainsSubstring("no row for 1 dyad"));
  CHECK_THROWS_WITH(reading.dyads("i,j,tie\na,b,1\nb,a,0\n").network(), ContainsSubstring("symmetric"));
  CHECK_THROWS_WITH(reading.dyads("i,j,tie\na,b,yes\n").network(), ContainsSubstring("'yes'"));
  CHECK_THROWS_WITH(reading.dyads("i,j,ties\na,b,1\n").network(), ContainsSubstring("Did you mean 'ties'?"));
}

TEST_CASE("two modes come from a column or from the ends, and the first mode comes first") {
  const auto read = [](const char* edges, const char* nodes = nullptr) {
    Reading reading(NetworkKind::bipartite);
    if (nodes != nullptr) reading.nodes(nodes);
    const Network network = reading.edges(edges).network();
    return fmt::format("{} / {} / {}", network.shape.first_mode, actors_of(network), ties_of(network));
  };
  CHECK(read("from,to\nx,a\ny,a\n") == "2 / x y a / x-a y-a");
  CHECK(read("1,1\n2,1\n") == "2 / 1 2 1 / 1-1 2-1");
  CHECK(read("from,to\nx,a\na,y\n", "id,Mode\na,2\nx,1\nb,2\ny,1\n") == "2 / x y a b / x-a y-a");
  CHECK(read("from,to\nx,a\n", "id,mode\nx,woman\na,event\n") == "1 / x a / x-a");
  CHECK(read("from,to\nx,a\n", "id\na\nx\n") == "1 / x a / x-a");
  CHECK_THROWS_WITH(read("from,to\nx,a\na,y\n"), ContainsSubstring("'a' at both ends"));
  CHECK_THROWS_WITH(read("from,to\nx,a\n", "id\na\nx\nz\n"), ContainsSubstring("mode of 'z' is unknown"));
  CHECK_THROWS_WITH(read("from,to\nx,y\n", "id,mode\nx,1\ny,1\na,2\n"), ContainsSubstring("same mode"));
  CHECK_THROWS_WITH(read("from,to\nx,y\n", "id,mode\nx,1\ny,2\na,3\n"), ContainsSubstring("two values"));
}

TEST_CASE("several networks come in level order") {
  Reading reading;
  reading.edges("from,to,t\na,b,10\nb,c,9\n").source.by = "t";
  const auto summary = [&] {
    std::string text;
    for (const auto& [name, network] : reading.networks()) {
      text += fmt::format("{}: {} / {} / {}; ", name, actors_of(network), ties_of(network), covariate_of(network));
    }
    return text;
  };
  reading.covariate("from,to,km\na,b,1\nb,c,2\na,c,3\n");
  CHECK(summary() == "9: b c / b-c / b-c=2; 10: a b / a-b / a-b=1; ");
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("one network"));

  std::swap(reading.source.by, reading.source.time);
  reading.covariate("from,to,t,km\na,b,8,1\na,b,9,2\na,c,10,3\n");
  CHECK(summary() == "9: a b c / b-c / a-b=2; 10: a b c / a-b / a-c=3; ");
  reading.nodes("id,t\nb,10\na,10\nc,9\nb,9\na,11\n");
  CHECK(summary() == "9: c b / c-b / ; 10: b a / b-a / ; 11: a /  / ; ");
  reading.nodes("id,t\na,10\nb,10\nc,9\n");
  CHECK_THROWS_WITH(reading.networks(), ContainsSubstring("line 3: --nodes does not list the actor 'b'"));
}

TEST_CASE("options are checked before any file is read") {
  Reading reading;
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("--edges"));
  reading.source.size = 10'000'001;
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("10 million"));
  reading.source.size = 3;
  CHECK(actors_of(reading.network()) == "1 2 3");
  CHECK_THROWS_WITH(reading.nodes("id\na\nb\n").network(), ContainsSubstring("lists 2 actors"));
  reading.source.kind = NetworkKind::unstated;
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring("--directed"));
}

TEST_CASE("a file that is no text table is refused with the remedy") {
  const auto [path, remedy] = GENERATE(table<const char*, const char*>({{"ties.XLSX", "CSV UTF-8"},
                                                                        {"net.RData", "write.csv"},
                                                                        {"net.graphml", "--graphml"},
                                                                        {"lost.csv", "Cannot read"}}));
  Reading reading;
  reading.source.edges = reading.folder / path;
  CHECK_THROWS_WITH(reading.network(), ContainsSubstring(remedy));
}

}  // namespace ergmpi
