#include "engine/formula/expression.hpp"
#include "tests/support/catch.hpp"

namespace ergmpi {
namespace {

std::string reprinted(const std::string& text) { return deparse(parse_expression(text)); }

}  // namespace

TEST_CASE("an expression is printed as R prints it") {
  CHECK(reprinted("f( a=1e5,'x' , b = -2L )") == R"(f(a = 1e+05, "x", b = -2L))");
  CHECK(reprinted("a/b^2*c[1:3]%in%d") == "a/b^2 * c[1:3] %in% d");
  CHECK(reprinted("`my column`>=.50") == "`my column` >= 0.5");
  CHECK(reprinted(R"('a"b\\')") == R"("a\"b\\")");
  CHECK(reprinted("x |> f(2)") == "f(x, 2)");
  CHECK(format_number(0.0001) == "1e-04");
  CHECK(format_number(123456) == "123456");
  CHECK(format_number(1.0 / 3) == "0.333333333333333");
}

TEST_CASE("a formula may be pasted from a script or a paper") {
  CHECK(reprinted("ergm::edges + # ties\r\n  mutual") == "edges + mutual");
  CHECK(reprinted("nodematch(\u201csex\u201d,\u00a0levels=\u22121)") == R"(nodematch("sex", levels = -1))");
}

TEST_CASE("the summands are those of the right side, with brackets opened") {
  const std::vector<Summand> found = summands(parse_expression("net ~ a + + (b(1 + 2) - c) + d:e"));
  REQUIRE(found.size() == 4);
  CHECK(found[1].expression.source == "b(1 + 2)");
  CHECK(found[2].subtracted);
  CHECK(found[3].expression.is_operation(":"));
}

TEST_CASE("a formula may be long, but not deep") {
  std::string sum = "a";
  std::string product = "a";
  for (int k = 0; k < 5000; ++k) {
    sum += " + a";
    product += " * a";
  }
  CHECK(summands(parse_expression(sum)).size() == 5001);
  CHECK_NOTHROW(parse_expression(std::string(64, '(') + "a" + std::string(64, ')')));
  for (const std::string& deep : {product, std::string(100000, '('), std::string(100000, '-')}) {
    CHECK_THROWS_WITH(parse_expression(deep), ContainsSubstring("nested more than 64 deep"));
  }
}

TEST_CASE("a syntax error shows its place and its cause") {
  const auto [text, words] = GENERATE(table<std::string, std::string>({
      {" # nothing", "empty"},
      {"edges mutual + triangle", "'edges mutual': a + is missing"},
      {"edges +", "a term or a value is missing"},
      {"gwesp(0.5, fixed=TRUE", "a ) or a comma is missing"},
      {"edges)", "this ) closes nothing"},
      {"nodematch('sex)", "a closing ' is missing"},
      {"nodecov(data$age)", "name the column alone"},
      {"nodecov(function(x) x)", "functions cannot be defined here"},
      {"degree(1e999)", "out of range"},
  }));
  CHECK_THROWS_WITH(parse_expression(text), ContainsSubstring(words));
}

}  // namespace ergmpi
