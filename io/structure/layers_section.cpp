#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>

#include "io/report/page.hpp"
#include "io/structure/entries.hpp"
#include "io/structure/layers_record.hpp"
#include "io/structure/square_tables.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"

namespace ergmpi {
namespace {

constexpr const char* null_meaning =
    "Lift is 1 for independent layers. 'Net' is what remains of it against layer A, or B, rewired with its degrees "
    "kept.";

TextTable overlap_table(const LayersRecord& record, std::size_t threshold) {
  TextTable table({"A", "B", "In A", "In B", "Both", "Jaccard", "Lift", "Net of A", "p", "Net of B", "p"}, "ll");
  for (std::size_t a = 0; a < record.names.size(); ++a) {
    for (std::size_t b = a + 1; b < record.names.size(); ++b) {
      const Overlap& pair = record.pair(threshold, a, b);
      TextTable::Row row{record.names[a],
                         record.names[b],
                         count_text(pair.first),
                         count_text(pair.second),
                         count_text(pair.both),
                         decimal_text(pair.jaccard(), 3),
                         decimal_text(pair.lift(), 3)};
      for (const Overlap& rewired : {pair, record.pair(threshold, b, a)}) {
        if (record.overlaps.draws > 0)
          row.insert(row.end(), {decimal_text(rewired.null_lift(), 3), decimal_text(rewired.p, 3)});
      }
      table.add(std::move(row));
    }
  }
  table.drop_empty_columns();
  return table;
}

TextTable rank_table(const CpModel& model) {
  TextTable table({"Rank", "Held-out error removed", "Std. Error", ""}, "rrrl");
  for (std::size_t at = 0; at < model.ranks.size(); ++at) {
    table.add({std::to_string(model.ranks[at]), decimal_text(model.held_out_share[at], 4),
               decimal_text(model.held_out_std_error[at], 4), model.ranks[at] == model.rank() ? "chosen" : ""});
  }
  return table;
}

/// The largest in size, with their signs.
std::string leading_loadings(const Names& names, const std::vector<double>& loadings, std::size_t component) {
  const std::size_t rank = loadings.size() / names.size();
  const auto loading = [&](std::size_t item) { return loadings[(item * rank) + component]; };
  std::vector<std::size_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t item) { return std::abs(loading(item)); });
  Names leading;
  for (const std::size_t item : std::span(order).first(std::min<std::size_t>(3, order.size()))) {
    leading.push_back(fmt::format("{} {:+.2f}", names[item], loading(item)));
  }
  return fmt::to_string(fmt::join(leading, ", "));
}

TextTable component_table(const LayersRecord& record) {
  const CpModel& model = record.model;
  TextTable table({"", "Weight", "Layers", "Senders", "Receivers"}, "lrlll");
  for (std::size_t component = 0; component < model.rank(); ++component) {
    table.add({std::to_string(component + 1), decimal_text(model.weights[component], 2),
               leading_loadings(record.names, model.layers, component),
               leading_loadings(record.senders, model.senders, component),
               leading_loadings(record.receivers, model.receivers, component)});
  }
  return table;
}

std::string cp_sentence(const CpModel& model) {
  if (model.rank() == 0) return "The model has no components: only the additive effects of senders and receivers.";
  return fmt::format("Rank {} explains {:.1f}% of what the additive effects leave. {} of {} reached that.",
                     model.rank(), 100 * model.share_explained(), model.starts_at_best,
                     counted(model.start_rss.size(), "start"));
}

Json overlap_json(const LayersRecord& record, std::size_t threshold) {
  Json firsts = Json::object();
  for (std::size_t a = 0; a < record.names.size(); ++a) {
    Json seconds = Json::object();
    for (std::size_t b = 0; b < record.names.size(); ++b) {
      const Overlap& pair = record.pair(threshold, a, b);
      Json fields = Json::object();
      for (const auto& [name, measure] : overlap_measures) fields.add(name, (pair.*measure)());
      for (const auto& [name, field] : overlap_counts) fields.add(name, pair.*field);
      fields.add("first_density", pair.first / pair.dyads).add("second_density", pair.second / pair.dyads);
      if (a != b) seconds.add(record.names[b], fields);
    }
    firsts.add(record.names[a], seconds);
  }
  return firsts;
}

Json cp_json(const LayersRecord& record) {
  const CpModel& model = record.model;
  Json components = Json::array();
  for (std::size_t component = 0; component < model.rank() && model.diagnosis.empty(); ++component) {
    const auto by_name = [&](const Names& names, const std::vector<double>& loadings) {
      Json object = Json::object();
      for (std::size_t item = 0; item < names.size(); ++item)
        object.add(names[item], loadings[(item * model.rank()) + component]);
      return object;
    };
    Json one =
        Json::object().add("weight", model.weights[component]).add("layers", by_name(record.names, model.layers));
    components.push(one.add("senders", by_name(record.senders, model.senders))
                        .add("receivers", by_name(record.receivers, model.receivers)));
  }
  Json comparison = Json::array();
  for (std::size_t at = 0; at < model.ranks.size(); ++at) {
    Json one = Json::object().add("rank", model.ranks[at]).add("held_out_share", model.held_out_share[at]);
    comparison.push(one.add("std_error", model.held_out_std_error[at]));
  }
  Json json = Json::object().add("rank", model.rank()).add("converged", model.diagnosis.empty());
  if (!model.diagnosis.empty()) json.add("diagnosis", model.diagnosis);
  json.add("rss", model.rss).add("additive_rss", model.additive_rss).add("share_explained", model.share_explained());
  json.add("start_rss", model.start_rss).add("starts_at_best", model.starts_at_best);
  return json.add("comparison", comparison).add("components", components);
}

plot::Figure overlap_figure(const LayersRecord& record) {
  const auto panel = [&](const char* title, double (Overlap::*measure)() const, plot::Range least) {
    std::vector<double> values;
    for (std::size_t a = 0; a < record.names.size(); ++a) {
      for (std::size_t b = 0; b < record.names.size(); ++b)
        values.push_back(a == b ? std::nan("") : (record.pair(0, a, b).*measure)());
    }
    return square_panel(title, record.names, values, least);
  };
  plot::Figure figure(2, 200);
  figure.add(panel("Jaccard", &Overlap::jaccard, {0, 0}));
  figure.add(record.overlaps.draws > 0 ? panel("Lift, net of the row's degrees", &Overlap::null_lift, {1, 1})
                                       : panel("Lift", &Overlap::lift, {1, 1}));
  return figure;
}

plot::Figure rank_figure(const CpModel& model) {
  plot::Figure figure(1, 150);
  if (model.ranks.empty()) return figure;
  std::vector<plot::Point> points;
  plot::Point chosen;
  for (const std::uint64_t rank : model.ranks) {
    points.push_back({static_cast<double>(rank), model.held_out_share[points.size()]});
    if (rank == model.rank()) chosen = points.back();
  }
  figure.add(choice_panel("Rank", "Held-out error removed", std::move(points), chosen));
  return figure;
}

plot::Figure layer_loading_figure(const LayersRecord& record) {
  const CpModel& model = record.model;
  const std::size_t shown = std::min<std::size_t>(model.rank(), 9);
  plot::Figure figure(plot::columns_for(shown), 16 + (18 * static_cast<double>(record.names.size())));
  for (std::size_t component = 0; component < shown; ++component) {
    plot::Panel panel(fmt::format("Component {}", component + 1), {}, {"", record.names});
    panel.x.range = {-1, 1};
    panel.rule_at_x(0, plot::dashes(plot::grey));
    std::vector<plot::Span> bars;
    for (std::size_t layer = 0; layer < record.names.size(); ++layer) {
      const auto row = static_cast<double>(layer);
      bars.push_back({{0, row - 0.3}, {model.layers[(layer * model.rank()) + component], row + 0.3}});
    }
    panel.boxes(std::move(bars), plot::paint(plot::blue));
    figure.add(std::move(panel));
  }
  return figure;
}

}  // namespace

std::string layers_text(const Group& result) {
  const LayersRecord record = read_layers(result);
  const CpModel& model = record.model;
  std::string text;
  for (std::size_t at = 0; at < record.overlaps.thresholds.size(); ++at) {
    text += fmt::format("Overlap of the dyads with a value of at least {}:\n\n{}\n", record.overlaps.thresholds[at],
                        overlap_table(record, at).plain());
  }
  if (record.overlaps.draws > 0) text += fmt::format("{}\n\n", null_meaning);
  text += "Multilayer CP model:\n\n";
  if (!model.ranks.empty()) text += rank_table(model).plain() + "\n";
  if (!model.diagnosis.empty()) return fmt::format("{}No trustworthy estimate. {}\n", text, printable(model.diagnosis));
  if (model.rank() > 0) text += component_table(record).plain() + "\n";
  return text + cp_sentence(model) + "\n";
}

void add_layers_json(const Group& result, Json& json) {
  const LayersRecord record = read_layers(result);
  Json thresholds = Json::array();
  for (std::size_t at = 0; at < record.overlaps.thresholds.size(); ++at) {
    thresholds.push(
        Json::object().add("threshold", record.overlaps.thresholds[at]).add("overlap", overlap_json(record, at)));
  }
  json.add("layers", record.names).add("overlap", overlap_json(record, 0)).add("thresholds", thresholds);
  json.add("draws", record.overlaps.draws).add("cp", cp_json(record));
}

void report_layers(const Group& result, Page& page) {
  using enum Page::Tone;
  const LayersRecord record = read_layers(result);
  const CpModel& model = record.model;
  const std::size_t layers = record.names.size();
  std::size_t beyond = 0;
  for (std::size_t a = 0; a < layers; ++a) {
    for (std::size_t b = 0; b < a; ++b)
      beyond += record.pair(0, a, b).p < 0.05 && record.pair(0, b, a).p < 0.05 ? 1 : 0;
  }
  page.fact("Layers",
            fmt::format("{}, of {} senders and {} receivers", layers, record.senders.size(), record.receivers.size()));
  if (record.overlaps.draws > 0) {
    page.finding(plain,
                 fmt::format("The degrees do not explain the overlap of {} of {} of layers.", beyond,
                             counted(layers * (layers - 1) / 2, "pair")),
                 "Those have a p-value under 0.05 whichever layer is rewired.");
  }
  page.section("Overlap");
  page.figure("overlap", overlap_figure(record),
              fmt::format("Of the dyads with a value of at least {}.", record.overlaps.thresholds[0]));
  if (record.overlaps.draws > 0) page.paragraph(null_meaning);
  for (std::size_t at = 0; at < record.overlaps.thresholds.size(); ++at) {
    page.paragraph(fmt::format("At a threshold of {}:", record.overlaps.thresholds[at]));
    page.table(overlap_table(record, at));
  }
  if (!model.diagnosis.empty()) {
    page.finding(bad, "The CP model has no trustworthy estimate.", model.diagnosis);
    return;
  }
  page.finding(plain, fmt::format("The CP model has {}.", counted(model.rank(), "component")), cp_sentence(model));
  page.section("The CP model");
  page.figure("ranks", rank_figure(model), "The lowest rank within one standard error of the best is chosen.");
  if (model.rank() == 0) return;
  page.table(component_table(record));
  page.figure("layer-loadings", layer_loading_figure(record),
              "How much of each component's pattern of senders and receivers each layer has.");
}

}  // namespace ergmpi
