// For(): a formula, repeated with each value of its placeholders.

#include <algorithm>

#include "engine/formula/evaluate.hpp"
#include "engine/support/error.hpp"
#include "engine/terms/families.hpp"

namespace ergmpi {
namespace {

void substitute(Expression& part, const std::string& placeholder, const Value& values, std::size_t place) {
  for (Expression& operand : part.operands) substitute(operand, placeholder, values, place);
  if (!part.is_name(placeholder)) return;
  part.name = values.text(place).value_or("NA");
  if (values.type == Value::Type::number) {
    part.kind = Expression::Kind::number;
    part.number = values.numbers[place];
    part.source = {};
  }
  if (values.type == Value::Type::text && !values.is_missing(place)) part.kind = Expression::Kind::text;
}

std::vector<Term> repeated_terms(TermCall& call) {
  std::vector<Expression> placeholders = call.expression("...").operands;
  const auto is_body = [](const Expression& argument) { return argument.keyword.empty(); };
  if (std::count_if(placeholders.begin(), placeholders.end(), is_body) != 1 || placeholders.size() < 2) {
    throw InputError("It takes one formula and its placeholders, as in For(~degrange(k), k=1:3).");
  }
  const Expression body = *std::find_if(placeholders.begin(), placeholders.end(), is_body);
  std::erase_if(placeholders, is_body);

  std::vector<Value> sequences;
  std::size_t rounds = 1;
  for (const Expression& placeholder : placeholders) {
    sequences.push_back(evaluate(placeholder));
    require_statistics(rounds *= sequences.back().size());
  }
  std::vector<Term> terms;
  std::size_t statistics = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    Expression formula = body;
    for (std::size_t k = placeholders.size(), rest = round; k-- > 0; rest /= sequences[k].size()) {
      substitute(formula, placeholders[k].keyword, sequences[k], rest % sequences[k].size());
    }
    for (Term& term : build_terms(parse_expression(deparse(formula)), call.network)) {
      require_statistics(statistics += term.names.size());
      terms.push_back(std::move(term));
    }
  }
  return terms;
}

}  // namespace

Declarations loop_terms() {
  return {{"For",
           {},
           {takes::formula("...")},
           Suits::any,
           Dependence::general,
           "A formula, once for each value of its placeholders: For(~degrange(k), k=1:3).",
           nullptr,
           repeated_terms}};
}

}  // namespace ergmpi
