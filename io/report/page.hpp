#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/plot/figure.hpp"
#include "io/text/text_table.hpp"

namespace ergmpi {

/// A report as it is put together: facts and findings at the top, and then sections in the order of the calls.
/// All of its arguments are plain text.
class Page {
 public:
  enum class Tone : std::uint8_t { good, plain, caution, bad };

  struct Drawing {
    std::string name;  ///< the program's own, fit for a file's name
    plot::Markup svg;
  };

  explicit Page(std::string title) : title_(std::move(title)) {}

  void fact(std::string_view name, std::string_view value);
  /// A line of the verdict: the point in a few words, and then its grounds.
  void finding(Tone tone, std::string_view point, std::string_view grounds);

  void section(std::string_view heading);
  void paragraph(std::string_view text);
  void preformatted(std::string_view text);
  /// A long table is cut, with a line that says so.
  void table(const TextTable& table);
  /// Does nothing if the figure is empty.
  void figure(std::string name, const plot::Figure& figure, std::string_view caption);

  /// It has no script and refers to no other file.
  [[nodiscard]] std::string html() const;
  [[nodiscard]] const std::vector<Drawing>& drawings() const { return drawings_; }

 private:
  std::string title_;
  plot::Markup facts_;
  plot::Markup findings_;
  plot::Markup body_;
  std::vector<Drawing> drawings_;
};

}  // namespace ergmpi
