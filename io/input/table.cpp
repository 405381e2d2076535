#include "io/input/table.hpp"

#include <fmt/format.h>

#include "engine/support/error.hpp"

namespace ergmpi::input {
namespace {

bool is_space(char letter) { return letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r'; }

class Splitter {
 public:
  Splitter(std::string_view text, Table& table) : rest_(text), table_(&table), separator_(table.separator()) {}

  void read_rows() {
    for (; !rest_.empty(); ++line_) {
      if (is_comment(rest_)) {
        take_until([](char) { return false; });
      } else {
        read_row();
      }
      take("\r\n") || take("\n") || take("\r");
    }
  }

 private:
  bool take(std::string_view expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(expected.size());
    return true;
  }

  /// Stops at the end of the line at the latest.
  std::string_view take_until(auto stops) {
    std::size_t size = 0;
    while (size < rest_.size() && rest_[size] != '\n' && rest_[size] != '\r' && !stops(rest_[size])) ++size;
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view take_plain() {
    return take_until([&](char letter) { return letter == separator_ || (letter == '\t' && separator_ == ' '); });
  }

  void skip_padding() {
    take_until([&](char letter) { return letter != ' ' && (letter != '\t' || separator_ == '\t'); });
  }

  [[nodiscard]] bool at_line_end() const { return rest_.empty() || rest_.front() == '\n' || rest_.front() == '\r'; }

  void read_row() {
    const std::size_t first_line = line_;
    for (bool more = true; more;) {
      skip_padding();
      table_->add_cell(take("\"") ? take_quoted() : take_plain());
      skip_padding();
      more = !at_line_end();
      if (more && separator_ != ' ') rest_.remove_prefix(1);
    }
    table_->end_row(first_line);
  }

  std::string_view take_quoted() {
    const std::size_t first_line = line_;
    const auto unclosed = [&] {
      return InputError(fmt::format("{}, line {}: a quotation mark is never closed.", table_->source(), first_line));
    };
    unquoted_.clear();
    while (true) {
      unquoted_ += take_until([](char letter) { return letter == '"'; });
      if (rest_.empty()) throw unclosed();
      if (take("\"\"")) {
        unquoted_ += '"';
      } else if (take("\"")) {
        break;
      } else if (take("\r\n") || take("\n") || take("\r")) {
        unquoted_ += '\n';
        ++line_;
      }
    }
    const std::string_view after = take_plain();
    // A stray mark has paired with the opening one of a later row, and would swallow the rows between.
    if (line_ > first_line && !trimmed(after).empty()) throw unclosed();
    return unquoted_ += after;
  }

  std::string_view rest_;
  Table* table_;
  char separator_;
  std::size_t line_ = 1;
  std::string unquoted_;
};

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  }
  return text;
}

bool is_comment(std::string_view line) {
  return line.starts_with("# ") || line.starts_with("% ") || line.starts_with("```");
}

void Table::add_cell(std::string_view text) {
  text_ += trimmed(text);
  first_byte_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void Table::end_row(std::size_t line) {
  if (first_byte_[first_cell_.back()] == text_.size()) {
    first_byte_.resize(first_cell_.back() + std::size_t{1});
    return;
  }
  first_cell_.push_back(static_cast<std::uint32_t>(first_byte_.size() - 1));
  lines_.push_back(static_cast<std::uint32_t>(line));
}

std::string_view Table::adjoining_title() const {
  if (first_row_ == 0 || lines_[first_row_ - 1] + 1 != line(0)) return {};
  return stored_cell(first_cell_[first_row_ - 1]);
}

std::string Table::where(std::size_t row) const { return fmt::format("{}, line {}", source_, line(row)); }

std::size_t Table::width(std::size_t row) const {
  std::size_t width = fields(row);
  while (cell(row, width - 1).empty()) --width;
  return width;
}

Table split_table(std::string_view text, std::string source, char separator) {
  Table table(std::move(source), separator);
  Splitter(text, table).read_rows();
  return table;
}

}  // namespace ergmpi::input
