#include "io/input/model_list.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <set>

#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

bool awaits_operand(const std::string& statement) {
  const std::size_t last = statement.find_last_not_of(" \t");
  return last != std::string::npos && std::string_view("+-~=:*").find(statement[last]) != std::string_view::npos;
}

/// The text without comments, cut at the line ends where R would cut it.
std::vector<std::string> split_statements(std::string_view text) {
  std::vector<std::string> statements(1);
  int depth = 0;
  char quote = 0;
  bool comment = false;
  for (const char letter : text) {
    std::string& statement = statements.back();
    if (is_line_end(letter)) {
      comment = false;
      quote = 0;
      if (depth > 0 || awaits_operand(statement)) {
        statement += ' ';
      } else {
        statements.emplace_back();
        depth = 0;
      }
      continue;
    }
    comment = comment || (letter == '#' && quote == 0);
    if (comment) continue;
    statement += letter;
    if (quote != 0) {
      if (letter == quote) quote = 0;
    } else if (letter == '"' || letter == '\'' || letter == '`') {
      quote = letter;
    } else {
      depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    }
  }
  return statements;
}

NamedFormula split_name(const std::string& statement) {
  const std::size_t sign = std::min(statement.find('='), statement.find("<-"));
  if (sign >= statement.find_first_of("(~")) return {"", statement};
  return {boost::trim_copy(statement.substr(0, sign)),
          boost::trim_copy(statement.substr(sign + (statement[sign] == '=' ? 1 : 2)))};
}

}  // namespace

std::vector<NamedFormula> parse_model_list(std::string_view text) {
  std::vector<NamedFormula> formulas;
  for (std::string& statement : split_statements(text)) {
    boost::trim(statement);
    if (statement.starts_with('+') && !formulas.empty()) {
      formulas.back().formula += " " + statement;
    } else if (!statement.empty()) {
      formulas.push_back(split_name(statement));
    }
  }
  return formulas;
}

void name_by_position(std::vector<NamedFormula>& formulas) {
  std::set<std::string> names;
  for (std::size_t index = 0; index < formulas.size(); ++index) {
    std::string& name = formulas[index].name;
    if (name.empty()) name = std::to_string(index + 1);
    if (!names.insert(name).second) throw InputError("Two models of the batch are named '" + name + "'.");
  }
}

}  // namespace ergmpi
