#include <cmath>
#include <cstdio>
#include <limits>

#include "io/text/console.hpp"
#include "io/text/json.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/text_table.hpp"
#include "tests/support/catch.hpp"

using namespace ergmpi;

TEST_CASE("JSON keeps its order and spells out what is not finite") {
  const double infinity = std::numeric_limits<double>::infinity();
  Json json = Json::object().add("z", std::vector<double>{0.1, infinity, -infinity, std::nan("")});
  json.add("a\"\u009b", Json::object()).add("n", std::uint64_t{7}).add("yes", true);
  CHECK(json.text() == R"({"z": [0.1, "Inf", "-Inf", null], "a\"\u009b": {}, "n": 7, "yes": true})");
}

TEST_CASE("numbers print as in R, and small ones keep their digits") {
  CHECK(decimal_text(-1.5, 5) == "-1.50000");
  CHECK(decimal_text(2.5e-7, 5) == "2.50e-07");
  CHECK(decimal_text(std::nan(""), 2) == "NA");
  CHECK(count_text(123456789012.0) == "123456789012");
  CHECK(WaldTest(-3.92, 2).p == Approx(0.05).epsilon(1e-3));
  CHECK(stars(0.004) == "**");
  CHECK(stars(WaldTest(1, 0).p).empty());
}

TEST_CASE("tables line up by display width") {
  TextTable table({"", "unused", "n"});
  table.add({"東京", "", "1"});
  table.add({"Zoë", "", "10"});
  table.drop_empty_columns();
  CHECK(table.plain() == "       n\n東京   1\nZoë   10\n");
}

TEST_CASE("users' text stays text") {
  CHECK(printable("a\x1b[2J\n\u009bé") == "a\\x1b[2J\\x0a\\x9bé");
  TextTable table({"x"});
  table.add({"[a]|<b>_\\input{c}%"});
  CHECK_THAT(table.markdown(), ContainsSubstring(R"(| \[a\]\|\<b\>\_\\input{c}% |)"));
  CHECK_THAT(table.latex(),
             ContainsSubstring(R"({[}a]\textbar{}\textless{}b\textgreater{}\_\textbackslash{}input\{c\}\% \\)"));
}

TEST_CASE("a quiet console prints each warning once and keeps the notes") {
  std::FILE* const log = std::tmpfile();
  Console console(true, log);
  console.note("read");
  console.warn("mind\a");
  console.warn("mind\a");
  console.progress("stage", 0.5);
  std::string printed(100, ' ');
  CHECK(std::fseek(log, 0, SEEK_SET) == 0);
  printed.resize(std::fread(printed.data(), 1, printed.size(), log));
  std::fclose(log);
  CHECK(printed == "Warning: mind\\x07\n");
  CHECK(console.messages().notes == std::vector<std::string>{"read"});
  CHECK(duration_text(7380) == "2 h 3 min");
}
