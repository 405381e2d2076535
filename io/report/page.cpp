#include "io/report/page.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace ergmpi {
namespace {

using plot::Markup;

constexpr plot::Literal page_head = R"(<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>
body { font: 15px/1.5 Helvetica, Arial, "Liberation Sans", sans-serif; color: #1a1a1a; background: white;
       max-width: 800px; margin: 2.5em auto; padding: 0 1em; overflow-wrap: anywhere }
h1 { font-size: 1.6em; margin-bottom: .5em }
h2 { font-size: 1.15em; margin-top: 2em; padding-bottom: .2em; border-bottom: 1px solid #ccc; break-after: avoid }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1em 1.2em }
dt { color: #595959 }
dd { margin: 0 }
ul { list-style: none; padding: 0 }
li { margin: .5em 0; padding-left: 1.7em; position: relative; white-space: pre-wrap; break-inside: avoid }
li::before { position: absolute; left: .2em; font-weight: bold }
.good::before { content: "✓"; color: #007a59 }
.plain::before { content: "–"; color: #595959 }
.caution::before { content: "!"; color: #b34700; left: .45em }
.bad::before { content: "✕"; color: #c00 }
.scroll { overflow-x: auto; margin: 1em 0 }
table { border-collapse: collapse; border-block: 1.5px solid; font-size: .87em; font-variant-numeric: tabular-nums }
th, td { padding: .15em .5em; text-align: right; white-space: nowrap }
th { border-bottom: 1px solid }
.l { text-align: left; white-space: pre-line; overflow-wrap: break-word }
.l:first-child { overflow-wrap: anywhere; min-width: 6em }
.ruled { border-top: 1px solid }
pre { font-size: .8em; white-space: pre-wrap }
figure { margin: 1.4em 0; break-inside: avoid }
svg { display: block; width: 100%; height: auto }
figcaption { font-size: .87em; color: #404040; margin-top: .4em }
@page { margin: 16mm }
@media print { body { font-size: 10pt; margin: 0; padding: 0; max-width: none } .scroll { overflow: visible } }
</style>)";

Markup tagged(plot::Literal tag, const Markup& content) { return Markup::element(tag, {}, content) + "\n"; }

Markup table_row(const TextTable& table, std::size_t row) {
  Markup cells;
  for (std::size_t column = 0; column < table.alignment().size(); ++column) {
    const auto side = table.alignment()[column] == 'l' ? plot::Properties{{"class", "l"}} : plot::Properties{};
    const std::string& text = table.rows()[row][column];
    cells += row == 0 ? Markup::element("th", side, text) : Markup::element("td", side, text);
  }
  return table.has_rule_above(row) ? Markup::element("tr", {{"class", "ruled"}}, cells) : tagged("tr", cells);
}

}  // namespace

void Page::fact(std::string_view name, std::string_view value) {
  if (!value.empty()) facts_ += tagged("dt", name) + tagged("dd", value);
}

void Page::finding(Tone tone, std::string_view point, std::string_view grounds) {
  constexpr std::array classes{"good", "plain", "caution", "bad"};
  findings_ += Markup::element("li", {{"class", classes.at(static_cast<std::size_t>(tone))}},
                               Markup::element("strong", {}, point) + " " + grounds);
}

void Page::section(std::string_view heading) { body_ += tagged("h2", heading); }

void Page::paragraph(std::string_view text) { body_ += tagged("p", text); }

void Page::preformatted(std::string_view text) { body_ += tagged("pre", text); }

void Page::table(const TextTable& table) {
  constexpr std::size_t most_rows = 300;
  const std::size_t rows = table.rows().size() - 1;
  Markup body;
  for (std::size_t row = 1; row <= std::min(rows, most_rows); ++row) body += table_row(table, row);
  body_ += Markup::element("div", {{"class", "scroll"}},
                           tagged("table", tagged("thead", table_row(table, 0)) + tagged("tbody", body)));
  if (rows > most_rows) {
    paragraph(fmt::format("These are the first {} of {} rows; ergmpi export writes them all.", most_rows, rows));
  }
}

void Page::figure(std::string name, const plot::Figure& figure, std::string_view caption) {
  if (figure.empty()) return;
  const Drawing& drawing = drawings_.emplace_back(Drawing{std::move(name), figure.svg(caption)});
  const Markup number = tagged("strong", fmt::format("Figure {}.", drawings_.size()));
  body_ += Markup::element("figure", {{"id", drawing.name}}, drawing.svg + tagged("figcaption", number + caption));
}

std::string Page::html() const {
  const Markup verdict = findings_.source().empty() ? Markup() : tagged("h2", "Verdict") + tagged("ul", findings_);
  const Markup head = tagged("head", Markup::verbatim(page_head) + tagged("title", title_));
  const Markup body = tagged("body", tagged("h1", title_) + tagged("dl", facts_) + verdict + body_);
  return (Markup::verbatim("<!DOCTYPE html>\n") + Markup::element("html", {{"lang", "en"}}, head + body)).source();
}

}  // namespace ergmpi
