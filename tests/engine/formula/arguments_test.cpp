#include "engine/formula/arguments.hpp"

#include "tests/support/catch.hpp"

namespace ergmpi {
namespace {

Arguments matched(const std::string& call) {
  using enum Parameter::Type;
  return {parse_expression(call), std::vector<Parameter>{{"decay", number, ""},
                                                         {"diff", flag, "FALSE"},
                                                         {"type", text, "'OTP'"},
                                                         {"levels", levels, "NULL"},
                                                         {"levels2", levels, "-1"}}};
}

}  // namespace

TEST_CASE("arguments are matched by whole name, then by its beginning, then by position") {
  const Arguments arguments = matched("f(T, ty='is', levels=2, lev=3, decay=1/4)");
  CHECK(arguments.number("decay") == 0.25);
  CHECK(arguments.flag("diff"));
  CHECK(arguments.choice("type", {"OTP", "ITP", "ISP"}) == "ISP");
  CHECK(arguments.expression("levels").source == "2");
  CHECK(arguments.expression("levels2").source == "3");
}

TEST_CASE("defaults fill the rest") {
  const Arguments arguments = matched("f(1)");
  CHECK(arguments.text("type") == "OTP");
  CHECK_FALSE(arguments.given("levels2"));
  CHECK(arguments.has("levels2"));
  CHECK_FALSE(arguments.has("levels"));
}

TEST_CASE("an argument that does not fit is named") {
  const auto [call, words] = GENERATE(table<std::string, std::string>({
      {"f", "'decay' is missing from f(decay, diff=FALSE,"},
      {"f(d=1)", "'d' could be 'decay' or 'diff'"},
      {"f(1, tpye='OTP')", "Did you mean 'type'?"},
      {"f(decay=1, decay=2)", "'decay' is given twice"},
      {"f(1, T, 'OTP', 1, 1, 6)", "6 is one argument too many"},
      {"f('half')", "'decay' must be a number, not 'half'"},
      {"f(1:2)", "'decay' must be a number"},
      {"f(1, NA)", "'diff' must be TRUE or FALSE"},
  }));
  CHECK_THROWS_WITH(matched(call), ContainsSubstring(words));
  CHECK_THROWS_WITH(matched("f(1, type='I')").choice("type", {"ITP", "ISP"}), ContainsSubstring("must be one of ITP"));
}

}  // namespace ergmpi
