#include <algorithm>
#include <fmt/format.h>
#include <map>

#include "engine/sampling/diagnostics.hpp"
#include "engine/support/suggest.hpp"
#include "io/report/network_drawing.hpp"
#include "io/report/page.hpp"
#include "io/result/network_record.hpp"
#include "io/structure/embedding_record.hpp"
#include "io/structure/entries.hpp"
#include "io/structure/square_tables.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

constexpr ScoreNames tie_score_titles{"AUC", "Average precision"};
constexpr ScoreNames label_score_titles{"Accuracy", "Macro F1"};

/// One score of one predictor, by split.
struct Spread {
  Spread(const HeldOutScores& held_out, std::size_t kind, std::size_t predictor) {
    for (std::size_t at = predictor; at < held_out.scores[kind].size(); at += held_out.predictors.size())
      values.push_back(held_out.scores[kind][at]);
  }
  [[nodiscard]] double mean() const { return mean_of(values); }
  [[nodiscard]] double sd() const { return values.size() > 1 ? std::sqrt(variance_of(values)) : std::nan(""); }

  std::vector<double> values;
};

TextTable score_table(const HeldOutScores& held_out, const ScoreNames& titles) {
  TextTable table({"Predictor", titles[0], "SD", titles[1], "SD"});
  for (std::size_t predictor = 0; predictor < held_out.predictors.size(); ++predictor) {
    TextTable::Row row{held_out.predictors[predictor]};
    for (const Spread& spread : {Spread(held_out, 0, predictor), Spread(held_out, 1, predictor)}) {
      row.insert(row.end(), {decimal_text(spread.mean(), 3), decimal_text(spread.sd(), 3)});
    }
    table.add(std::move(row));
  }
  return table;
}

Json scores_json(const HeldOutScores& held_out, const ScoreNames& names) {
  Json predictors = Json::object();
  for (std::size_t predictor = 0; predictor < held_out.predictors.size(); ++predictor) {
    Json scores = Json::object();
    for (std::size_t kind = 0; kind < names.size(); ++kind) {
      const Spread spread(held_out, kind, predictor);
      scores.add(names[kind],
                 Json::object().add("mean", spread.mean()).add("sd", spread.sd()).add("splits", spread.values));
    }
    predictors.add(held_out.predictors[predictor], scores);
  }
  return predictors;
}

std::string_view method_name(const EmbedResult& found) {
  return embed_method_names[static_cast<std::size_t>(found.method)];
}

std::string method_sentence(const EmbedResult& found) {
  const Embedding& embedding = found.embedding;
  std::string text = fmt::format("{} in {} dimensions.", method_name(found), embedding.coordinates.cols());
  if (const Vector& values = embedding.singular_values; values.size() > 0) {
    text += fmt::format(" Singular values fall from {:.4g} to {:.4g}", values[0], values[values.size() - 1]);
    text += embedding.residual > 0 ? fmt::format(", with a relative residual of {:.2g}.", embedding.residual) : ".";
  }
  if (const auto& losses = embedding.losses; !losses.empty()) {
    text += fmt::format(" In {} the loss went from {:.3f} to {:.3f}.", counted(losses.size(), "epoch"), losses.front(),
                        losses.back());
  }
  return text;
}

std::string tie_heading(const HeldOutScores& ties) {
  return fmt::format("Telling {} from as many pairs without one, in {}", counted(ties.cases, "held-out tie"),
                     counted(Spread(ties, 0, 0).values.size(), "split"));
}

std::string label_heading(const EmbedResult& found) {
  return fmt::format("Predicting {} for {}", printable_line(found.label),
                     counted(found.labels.cases, "held-out actor"));
}

Names new_actor_labels(const Group& result, const EmbedResult& found) {
  const Names all = result.read<std::string>("network/labels", found.map.rows());
  Names labels;
  for (const Actor actor : found.new_actors) labels.push_back(all[actor]);
  return labels;
}

/// Says whether the embedding beats the best baseline, by more than it varies over the splits.
void judge_scores(const HeldOutScores& held_out, std::string_view task, std::string_view score, Page& page) {
  std::size_t rival = held_out.predictors.size() - 1;
  for (std::size_t other = 1; other < held_out.predictors.size(); ++other) {
    if (Spread(held_out, 0, other).mean() > Spread(held_out, 0, rival).mean()) rival = other;
  }
  const Spread own(held_out, 0, 0);
  const Spread other(held_out, 0, rival);
  Spread lead = own;
  std::ranges::transform(own.values, other.values, lead.values.begin(), std::minus{});
  const bool ahead = lead.mean() > (lead.values.size() > 1 ? lead.sd() : 0);
  page.finding(ahead ? Page::Tone::good : Page::Tone::caution,
               fmt::format("The embedding predicts {} {} than the baselines.", task, ahead ? "better" : "no better"),
               fmt::format("Its {} is {:.3f}, against {:.3f} for {}.", score, own.mean(), other.mean(),
                           held_out.predictors[rival]));
}

plot::Figure score_figure(const HeldOutScores& held_out, const ScoreNames& titles) {
  plot::Figure figure(2, 16 + (20 * static_cast<double>(held_out.predictors.size())));
  figure.explain("one split", plot::paint(plot::blue, 0.4), plot::Symbol::circle);
  figure.explain("mean", plot::pen(plot::vermilion, 2));
  for (std::size_t kind = 0; kind < titles.size(); ++kind) {
    plot::Panel panel("", {titles[kind]}, {"", held_out.predictors});
    for (std::size_t predictor = 0; predictor < held_out.predictors.size(); ++predictor) {
      const Spread spread(held_out, kind, predictor);
      const auto row = static_cast<double>(predictor);
      std::vector<plot::Point> points;
      points.reserve(spread.values.size());
      for (const double value : spread.values) points.push_back({value, row});
      panel.dots(std::move(points), plot::paint(plot::blue, 0.4));
      panel.segments({{{spread.mean(), row - 0.35}, {spread.mean(), row + 0.35}}}, plot::pen(plot::vermilion, 2));
    }
    figure.add(std::move(panel));
  }
  return figure;
}

Colouring map_colouring(const EmbedResult& found, const Network& network) {
  Colouring colouring{{}, std::vector<std::size_t>(network.shape.actors)};
  const auto attribute = std::ranges::find(network.attributes, found.label, &Attribute::name);
  if (!found.new_actors.empty()) {
    colouring.groups = {"known actor", "new actor"};
    for (const Actor actor : found.new_actors) colouring.group_of[actor] = 1;
  } else if (attribute != network.attributes.end() && attribute->fault.empty() &&
             found.levels.size() <= plot::distinct_colours) {
    colouring.groups = found.levels;
    std::ranges::transform(attribute->cells, colouring.group_of.begin(), [&](const std::string& cell) {
      const auto level = std::ranges::find(found.levels, cell);
      return level == found.levels.end() ? Colouring::none : static_cast<std::size_t>(level - found.levels.begin());
    });
  }
  return colouring;
}

plot::Figure map_figure(const EmbedResult& found, const Colouring& colouring, Eigen::Index stride) {
  std::map<plot::Colour, std::vector<plot::Point>> points;
  for (Eigen::Index actor = 0; actor < found.map.rows(); actor += stride) {
    points[colouring.colour(static_cast<Actor>(actor))].push_back({found.map(actor, 0), found.map(actor, 1)});
  }
  plot::Panel panel("", {"First principal component"}, {"Second"});
  for (auto& [colour, dots] : points)
    panel.dots(std::move(dots), plot::paint(colour, 0.7), found.map.rows() > 500 ? 2 : 3.5);
  plot::Figure figure(1, 380);
  colouring.explain(figure);
  figure.add(std::move(panel));
  return figure;
}

plot::Figure series_figure(std::string across, std::string up, std::span<const double> values) {
  plot::Figure figure(1, 150);
  std::vector<plot::Point> points;
  for (const double value : values) points.push_back({static_cast<double>(points.size() + 1), value});
  if (points.size() > 1)
    figure.add(choice_panel(std::move(across), std::move(up), std::move(points), {std::nan(""), 0}));
  return figure;
}

}  // namespace

std::string embedding_text(const Group& result) {
  const EmbedResult found = read_embedding(result);
  std::string text = fmt::format("Network:      {}\nEmbedding:    {}\n", network_line(result), method_sentence(found));
  if (!found.new_actors.empty())
    text += fmt::format("New actors:   {}\n", printable_line(list_names(new_actor_labels(result, found))));
  if (found.ties.cases > 0)
    text += fmt::format("\n{}:\n\n{}", tie_heading(found.ties), score_table(found.ties, tie_score_titles).plain());
  if (found.labels.cases > 0)
    text += fmt::format("\n{}:\n\n{}", label_heading(found), score_table(found.labels, label_score_titles).plain());
  return text + "\nThe coordinates are in the result file; `ergmpi export` writes them as a table.\n";
}

void add_embedding_json(const Group& result, Json& json) {
  const EmbedResult found = read_embedding(result);
  json.add("method", method_name(found)).add("dimensions", found.embedding.coordinates.cols());
  if (found.method == EmbedMethod::netmf)
    json.add("singular_values", rows_of(found.embedding.singular_values)).add("residual", found.embedding.residual);
  if (found.method == EmbedMethod::graphsage)
    json.add("losses", found.embedding.losses).add("new_actors", new_actor_labels(result, found));
  json.add("held_out_ties", found.ties.cases).add("tie_prediction", scores_json(found.ties, tie_score_names));
  json.add("held_out_actors", found.labels.cases).add("label_prediction", scores_json(found.labels, label_score_names));
}

void report_embedding(const Group& result, Page& page) {
  const EmbedResult found = read_embedding(result);
  const Eigen::Index stride = 1 + (found.map.rows() / 4000);
  page.fact("Embedding", method_sentence(found));
  page.section("The embedding");
  page.figure("map", map_figure(found, map_colouring(found, read_saved_network(result)), stride),
              fmt::format("{} in the two directions in which the coordinates vary most.",
                          stride > 1 ? fmt::format("One actor in {}", stride) : "The actors"));
  page.figure("singular-values", series_figure("Dimension", "Singular value", as_span(found.embedding.singular_values)),
              "The singular values.");
  page.figure("losses", series_figure("Epoch", "Loss", found.embedding.losses), "The loss in training.");
  if (found.ties.cases > 0) {
    judge_scores(found.ties, "ties", "AUC", page);
    page.section("Held-out ties");
    page.table(score_table(found.ties, tie_score_titles));
    page.figure("tie-scores", score_figure(found.ties, tie_score_titles), tie_heading(found.ties) + ".");
  }
  if (found.labels.cases > 0) {
    judge_scores(found.labels, found.label, "accuracy", page);
    page.section("Held-out labels");
    page.table(score_table(found.labels, label_score_titles));
    page.figure("label-scores", score_figure(found.labels, label_score_titles), label_heading(found) + ".");
  }
}

}  // namespace ergmpi
