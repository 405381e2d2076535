#include "engine/formula/evaluate.hpp"

#include "tests/support/catch.hpp"

namespace ergmpi {
namespace {

/// The elements, with a space between them.
std::string answer_to(const std::string& text) {
  const Value value = evaluate(parse_expression(text));
  std::string elements;
  for (std::size_t k = 0; k < value.size(); ++k) elements += (k > 0 ? " " : "") + value.text(k).value_or("NA");
  return elements;
}

}  // namespace

TEST_CASE("expressions have R's values") {
  const auto [text, answer] = GENERATE(table<std::string, std::string>({
      {"-2^2 + 2^-1 + 2^3^2", "508.5"},
      {"-1:2", "-1 0 1 2"},
      {"3:1 * 2 - 1", "5 3 1"},
      {"c(-7 %% 3, -7 %/% 3)", "2 -3"},
      {"!1:3 == 2 & c(T, T, NA)", "TRUE FALSE NA"},
      {"c(1, 'a', TRUE)[-2]", "1 TRUE"},
      {"(1:5)[c(TRUE, FALSE)]", "1 3 5"},
      {"c('a', 'B') < 'b' | c(2, 3) %in% 3", "TRUE TRUE"},
      {"seq(0, 1, by=0.25)", "0 0.25 0.5 0.75 1"},
      {"rep(1:2, times=2, each=2)", "1 1 2 2 1 1 2 2"},
      {"ifelse(c(1, NA, 0) > 0, 'yes', 'no')", "yes NA no"},
      {"t(matrix(1:6, 2))", "1 3 5 2 4 6"},
      {"rbind(1:2, 3:4)", "1 3 2 4"},
      {"c(mean(c(1, NA)), mean(c(1, NA), na.rm=TRUE), median(c(4, 1, 2, 9)), sd(c(1, 3, 5)))", "NA 1 3 2"},
      {"round(c(0.5, 1.5, log(8, 2)))", "0 2 3"},
      {"scale(c(1, 2, 3))", "-1 0 1"},
      {"rank(c(5, 1, 5))", "2.5 1 2.5"},
      {"quantile(c(1, 2, 4, 8))", "1 1.75 3 5 8"},
      {"poly(2:3, 2, raw=TRUE)", "2 3 4 9"},
      {"round(poly(c(1, 2, 4), 2), 3)", "-0.617 -0.154 0.772 0.535 -0.802 0.267"},
      {"cut(c(0, 1, 3), c(0, 1, Inf))", "NA (0,1] (1,Inf]"},
      {"cut(c(0, 1, 2), 0:2, right=FALSE, include.lowest=TRUE)", "[0,1) [1,2] [1,2]"},
      {"cut(c(1, 5, 20), 3)", "(0.981,7.33] (0.981,7.33] (13.7,20]"},
      {"as.numeric(relevel(factor(c('b', 'a', 'c')), 'c'))", "3 2 1"},
      {"paste(substr('\u00e9cole', 1, 2), 1:2, sep='-')", "\u00e9c-1 \u00e9c-2"},
  }));
  INFO(text);
  CHECK(answer_to(text) == answer);
}

TEST_CASE("an expression without a value says why") {
  const auto [text, words] = GENERATE(table<std::string, std::string>({
      {"decay", "a formula cannot see R's variables"},
      {"lg(2)", "Did you mean 'log'?"},
      {"1 + 'a'", "'a' is not a number"},
      {"(1:3)[-1:2]", "Positive and negative indices are mixed"},
      {"(1:3)[4]", "There is no number 4 among 3"},
      {"1:1e9", "too many"},
      {"rep(1, 1e6)", "too many"},
      {"matrix(0, 1e6, 1e6)", "too many"},
      {"seq(1, 2, 0)", "too many"},
      {"poly(c(1, 1, 2), 2)", "more distinct values than its degree"},
      {"cut(1:3, c(1, 1))", "breaks that all differ"},
  }));
  INFO(text);
  CHECK_THROWS_WITH(answer_to(text), ContainsSubstring(words));
}

}  // namespace ergmpi
