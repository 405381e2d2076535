#include <algorithm>
#include <fmt/format.h>

#include "engine/support/suggest.hpp"
#include "io/report/cross_tab_figure.hpp"
#include "io/report/network_drawing.hpp"
#include "io/report/page.hpp"
#include "io/result/network_record.hpp"
#include "io/structure/blocks_record.hpp"
#include "io/structure/entries.hpp"
#include "io/structure/square_tables.hpp"
#include "io/text/cross_tab_text.hpp"
#include "io/text/number_text.hpp"
#include "io/text/printable.hpp"
#include "io/text/sections.hpp"

namespace ergmpi {
namespace {

constexpr std::size_t most_block_columns = 12;

Names block_numbers(const Blockmodel& model) {
  Names names;
  while (names.size() < model.blocks()) names.push_back(std::to_string(names.size() + 1));
  return names;
}

TextTable block_table(const Blockmodel& model, const Names& labels) {
  std::vector<Names> members(model.blocks());
  std::vector<double> certainty(model.blocks());
  for (std::size_t actor = 0; actor < labels.size(); ++actor) {
    members[model.block_of[actor]].push_back(labels[actor]);
    certainty[model.block_of[actor]] += model.certainty[actor];
  }
  TextTable table({"Block", "Size", "Certainty", "Density within", "Members"}, "lrrrl");
  for (std::size_t block = 0; block < model.blocks(); ++block) {
    table.add({std::to_string(block + 1), std::to_string(model.sizes[block]),
               decimal_text(certainty[block] / static_cast<double>(model.sizes[block]), 3),
               decimal_text(model.density[block * (model.blocks() + 1)], 4), list_names(members[block], 6)});
  }
  return table;
}

/// The numbers of blocks that are nearest to the chosen one.
TextTable icl_table(const Blockmodel& model) {
  constexpr std::ptrdiff_t either_side = 7;
  const std::ptrdiff_t chosen = std::ranges::find(model.block_counts, model.blocks()) - model.block_counts.begin();
  TextTable table({"Blocks", "ICL", ""}, "rrl");
  for (std::ptrdiff_t at = 0; at < std::ssize(model.block_counts); ++at) {
    if (std::abs(at - chosen) > either_side) continue;
    table.add({std::to_string(model.block_counts[at]), fmt::format("{:.2f}", model.icl_by_count[at]),
               at == chosen ? "highest" : ""});
  }
  return table;
}

std::string blockmodel_name(const Blockmodel& model) {
  return model.degree_corrected ? "degree-corrected blockmodel" : "stochastic blockmodel";
}

std::string starts_sentence(const Blockmodel& model) {
  return fmt::format("{} of {} reached the best ICL.", model.starts_at_best, counted(model.start_icls.size(), "start"));
}

std::string agreement_sentence(const CrossTab& table) {
  return fmt::format("The adjusted Rand index of the blocks and {} is {:.3f}.", printable_line(table.attribute),
                     adjusted_rand_index(table));
}

plot::Figure block_rate_figure(const Blockmodel& model) {
  std::vector<double> affinity = model.affinity;
  for (double& value : affinity) value = value > 0 ? std::log2(value) : std::nan("");
  const bool side_by_side = model.blocks() <= 30;
  plot::Figure figure(side_by_side ? 2 : 1, side_by_side ? 240 : 520);
  if (model.blocks() < 2) return figure;
  if (side_by_side) figure.add(square_panel("Density", block_numbers(model), model.density, {0, 0}));
  if (model.blocks() <= 250) figure.add(square_panel("Affinity, as a power of 2", block_numbers(model), affinity));
  return figure;
}

plot::Figure icl_figure(const Blockmodel& model) {
  std::vector<plot::Point> points;
  points.reserve(model.block_counts.size());
  for (const std::uint64_t count : model.block_counts)
    points.push_back({static_cast<double>(count), model.icl_by_count[points.size()]});
  plot::Figure figure(1, 150);
  if (points.size() < 2) return figure;
  figure.add(
      choice_panel("Number of blocks", "ICL", std::move(points), {static_cast<double>(model.blocks()), model.icl}));
  return figure;
}

}  // namespace

std::string blocks_text(const Group& result) {
  const Blockmodel model = read_blocks(result);
  const bool narrow = model.blocks() <= most_block_columns;
  std::string text = fmt::format("Network:      {}\n\n", network_line(result));
  if (model.block_counts.size() > 1) text += icl_table(model).plain() + "\n";
  text += fmt::format("A {} with {}:\n\n{}\n", blockmodel_name(model), counted(model.blocks(), "block"),
                      block_table(model, result.read<std::string>("network/labels", model.block_of.size())).plain());
  const auto three_decimals = [](double value) { return decimal_text(value, 3); };
  if (narrow) text += square_table("Density", block_numbers(model), model.density, three_decimals).plain() + "\n";
  if (narrow && model.degree_corrected) {
    text += square_table("Affinity", block_numbers(model), model.affinity, three_decimals).plain() + "\n";
  }
  for (const CrossTab& table : model.cross_tabs) {
    text += fmt::format("{}{}\n\n", narrow ? cross_tab_table(table, "Block").plain() : "", agreement_sentence(table));
  }
  return text + fmt::format("Log-likelihood with the partition: {:.2f}\nICL: {:.2f}  (larger is better)\n{}\n",
                            model.loglik, model.icl, starts_sentence(model));
}

void add_blocks_json(const Group& result, Json& json) {
  const Blockmodel model = read_blocks(result);
  const Names labels = result.read<std::string>("network/labels", model.block_of.size());
  Json blocks = Json::array();
  for (const std::uint64_t size : model.sizes) {
    blocks.push(
        Json::object().add("size", size).add("share", static_cast<double>(size) / static_cast<double>(labels.size())));
  }
  Json comparison = Json::array();
  for (std::size_t at = 0; at < model.block_counts.size(); ++at) {
    comparison.push(Json::object().add("block_count", model.block_counts[at]).add("icl", model.icl_by_count[at]));
  }
  Json assignments = Json::object();
  Json certainty = Json::object();
  for (std::size_t actor = 0; actor < labels.size(); ++actor) {
    assignments.add(labels[actor], model.block_of[actor] + 1);
    certainty.add(labels[actor], model.certainty[actor]);
  }
  Json agreement = Json::object();
  for (const CrossTab& table : model.cross_tabs) agreement.add(table.attribute, adjusted_rand_index(table));
  json.add("icl", model.icl).add("loglik", model.loglik).add("block_count", model.blocks());
  json.add("degree_corrected", model.degree_corrected).add("starts", model.start_icls.size());
  json.add("starts_at_best", model.starts_at_best).add("blocks", blocks).add("comparison", comparison);
  json.add("density", rows_json(model.density, model.blocks()))
      .add("affinity", rows_json(model.affinity, model.blocks()));
  json.add("assignments", assignments).add("certainty", certainty);
  json.add("cross_tabs", cross_tabs_json(model.cross_tabs)).add("adjusted_rand", agreement);
}

void report_blocks(const Group& result, Page& page) {
  using enum Page::Tone;
  const Blockmodel model = read_blocks(result);
  const Network network = read_saved_network(result);
  const auto unsure = std::ranges::count_if(model.certainty, [](double certainty) { return certainty < 0.9; });
  page.finding(plain, fmt::format("A {} finds {}.", blockmodel_name(model), counted(model.blocks(), "block")),
               fmt::format("Its ICL is {:.2f}. Actors with under 90% for their block: {} of {}.", model.icl, unsure,
                           network.shape.actors));
  if (model.starts_at_best > 1) page.finding(good, "The best partition was found repeatedly.", starts_sentence(model));

  page.section("Blocks");
  const bool few = model.blocks() <= plot::distinct_colours;
  if (few) {
    const Colouring colouring{numbered_names("Block", model.blocks()), {model.block_of.begin(), model.block_of.end()}};
    const auto [figure, remark] = draw_network(network, network.ties, colouring);
    page.figure("blocks", figure, "The network, coloured by block." + remark);
  }
  page.table(block_table(model, network.labels));
  page.figure("block-rates", block_rate_figure(model),
              fmt::format("From the row's block to the column's. Affinity is the ties over those expected{} without "
                          "blocks; it is blank where there are none.",
                          model.degree_corrected ? " from the degrees" : ""));
  page.figure("icl", icl_figure(model),
              "The best partition that the search met for each number of blocks. Larger ICL is better.");

  if (!model.cross_tabs.empty()) page.section("Blocks and attributes");
  for (std::size_t index = 0; index < model.cross_tabs.size(); ++index) {
    const CrossTab& table = model.cross_tabs[index];
    page.paragraph(agreement_sentence(table));
    if (!few) continue;
    page.table(cross_tab_table(table, "Block"));
    page.figure(fmt::format("cross-tab-{}", index + 1), cross_tab_figure(table, "Block", "Share of the actors"),
                fmt::format("The blocks within each level of {}.", table.attribute));
  }
}

}  // namespace ergmpi
