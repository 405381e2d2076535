#include "drivers/frame/job_file.hpp"

#include <cctype>
#include <fmt/format.h>
#include <string_view>

#include "drivers/frame/words.hpp"
#include "engine/support/error.hpp"
#include "io/input/text_file.hpp"

namespace ergmpi {
namespace {

struct Code {
  std::string_view text;  ///< a line without its comment
  int open_brackets = 0;
};

Code strip_comment(std::string_view line) {
  line = trim_blanks(line);
  if (line.starts_with('#') || line.starts_with(';')) return {};
  int open = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (letter == '"' || letter == '\'') {
      // A lone apostrophe, as in a file's name, quotes nothing.
      if (const std::size_t end = line.find(letter, at + 1); end != std::string_view::npos) at = end;
    } else if (letter == '#' && (line[at - 1] == ' ' || line[at - 1] == '\t')) {
      return {trim_blanks(line.substr(0, at)), open};
    }
    open += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
  }
  return {line, open};
}

/// People keep the quotes that the shell needed.
std::string_view without_outer_quotes(std::string_view value) {
  const bool quoted = value.size() >= 2 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0];
  return quoted ? value.substr(1, value.size() - 2) : value;
}

/// In any letter case, and with `_` or R's `.` for a dash.
std::string option_name(std::string_view text) {
  std::string name(trim_blanks(text));
  for (char& letter : name) {
    letter = letter == '_' || letter == '.' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return name;
}

/// `name = value`, `name: value`, or `--name value` as on the command line.
JobLine parse_setting(std::string_view text, std::size_t number, const std::string& section) {
  if (text.starts_with("--")) text.remove_prefix(2);
  const std::size_t end = text.find_first_of("=: \t");
  JobLine line{number, section, option_name(text.substr(0, end)), std::nullopt};
  if (end == std::string_view::npos) return line;
  text = trim_blanks(text.substr(end));
  if (text.starts_with('=') || text.starts_with(':')) text = trim_blanks(text.substr(1));
  line.value = without_outer_quotes(text);
  return line;
}

bool runs_on(std::string_view value, int open_brackets, std::string_view next) {
  return open_brackets > 0 || value.ends_with('+') || value.ends_with('~') || next.starts_with('+');
}

}  // namespace

std::vector<Statement> read_statements(const std::string& path, const std::string& encoding) {
  const std::string text = input::read_text(path, encoding);
  std::vector<Statement> statements;
  int open_brackets = 0;
  std::size_t number = 0;
  for (const std::string& line : split_words(text, text.find('\n') != std::string::npos ? '\n' : '\r')) {
    ++number;
    const Code code = strip_comment(line);
    if (code.text.empty()) continue;
    if (!statements.empty() && runs_on(statements.back().text, open_brackets, code.text)) {
      statements.back().text.append(" ").append(code.text);
      open_brackets += code.open_brackets;
    } else {
      statements.push_back({number, std::string(code.text)});
      open_brackets = code.open_brackets;
    }
  }
  if (open_brackets > 0) {
    throw InputError(fmt::format("{}, line {}: a '(' is never closed.", path, statements.back().number));
  }
  return statements;
}

std::vector<JobLine> read_job_file(const std::string& path, const std::string& encoding) {
  std::vector<JobLine> lines;
  std::string section;
  for (const auto& [number, text] : read_statements(path, encoding)) {
    if (text.starts_with('[') && text.ends_with(']')) {
      section = option_name(std::string_view(text).substr(1, text.size() - 2));
    } else {
      lines.push_back(parse_setting(text, number, section));
    }
  }
  return lines;
}

}  // namespace ergmpi
