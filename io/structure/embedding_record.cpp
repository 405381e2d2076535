#include "io/structure/embedding_record.hpp"

#include <algorithm>

#include "io/result/network_record.hpp"

namespace ergmpi {
namespace {

constexpr std::array sage_weight_names{"first_own", "first_partners", "second_own", "second_partners"};

void write_matrix(const Group& group, const std::string& name, const Matrix& matrix) {
  group.write<double>(name, rows_of(matrix),
                      {static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols())});
}

Matrix read_matrix(const Group& group, const std::string& name, Eigen::Index height, Eigen::Index width) {
  return Matrix::Map(group.read<double>(name, height * width).data(), width, height).transpose();
}

void write_scores(const Group& group, const HeldOutScores& held_out, const ScoreNames& names) {
  const std::size_t predictors = held_out.predictors.size();
  group.write("predictors", held_out.predictors);
  group.set("cases", held_out.cases);
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    const std::vector<double>& scores = held_out.scores[kind];
    group.write<double>(names[kind], scores, {predictors == 0 ? 0 : scores.size() / predictors, predictors});
  }
}

HeldOutScores read_scores(const Group& group, const ScoreNames& names) {
  HeldOutScores held_out{group.read<std::string>("predictors"), {}, group.get<std::uint64_t>("cases")};
  const std::size_t splits = std::max<std::size_t>(1, group.extent(names[0]).at(0));
  for (std::size_t kind = 0; kind < names.size(); ++kind)
    held_out.scores[kind] = group.read<double>(names[kind], splits * held_out.predictors.size());
  return held_out;
}

void write_graphsage(const Group& group, const Embedding& embedding) {
  group.write("attributes", embedding.features.attributes);
  group.write("levels", embedding.features.levels);
  group.write("centres", embedding.features.centres);
  group.write("scales", embedding.features.scales);
  group.write("losses", embedding.losses);
  const Group weights = group.create_group("weights");
  for (std::size_t part = 0; part < sage_weight_names.size(); ++part) {
    write_matrix(weights.create_member(sage_weight_names[part]), "values", embedding.weights[part]);
  }
}

void read_graphsage(const Group& group, Embedding& embedding) {
  FeatureCode& code = embedding.features;
  code.attributes = group.read<std::string>("attributes");
  code.levels = group.read<std::string>("levels", code.attributes.size());
  code.centres = group.read<double>("centres", code.attributes.size());
  code.scales = group.read<double>("scales", code.attributes.size());
  embedding.losses = group.read<double>("losses");
  const Eigen::Index half = embedding.coordinates.cols() / 2;
  for (std::size_t part = 0; part < sage_weight_names.size(); ++part) {
    embedding.weights[part] = read_matrix(group.group("weights").group(sage_weight_names[part]), "values", half,
                                          part < 2 ? std::ssize(code.attributes) : 2 * half);
  }
}

}  // namespace

void write_embedding(const Group& result, const EmbedResult& found) {
  const Group group = result.create_group("embed");
  group.set("method", embed_method_names[static_cast<std::size_t>(found.method)]);
  write_matrix(group, "coordinates", found.embedding.coordinates);
  write_matrix(group, "map", found.map);
  group.write("new_actors", found.new_actors);
  group.write("singular_values", rows_of(found.embedding.singular_values));
  group.set("residual", found.embedding.residual);
  if (found.method == EmbedMethod::graphsage) write_graphsage(group.create_group("graphsage"), found.embedding);
  write_scores(group.create_group("ties"), found.ties, tie_score_names);
  const Group labels = group.create_group("labels");
  write_scores(labels, found.labels, label_score_names);
  labels.set("attribute", found.label);
  labels.write("levels", found.levels);
  labels.write("predicted", found.predicted);
}

EmbedResult read_embedding(const Group& result) {
  const Group group = result.group("embed");
  const Actor actors = read_shape(result).actors;
  const auto* const method = std::ranges::find(embed_method_names, group.get<std::string>("method"));
  EmbedResult found;
  found.new_actors = group.read<Actor>("new_actors");
  const Extent extent = group.extent("coordinates");
  if (method == embed_method_names.end() || extent.size() != 2 || extent[1] < 2 ||
      std::ranges::any_of(found.new_actors, [&](Actor actor) { return actor >= actors; })) {
    group.refuse("its embedding is not one that this program writes");
  }
  found.method = static_cast<EmbedMethod>(method - embed_method_names.begin());
  found.embedding.coordinates.resize(0, static_cast<Eigen::Index>(extent[1]));
  found.map = read_matrix(group, "map", actors, 2);
  found.embedding.singular_values = as_vector(group.read<double>("singular_values"));
  found.embedding.residual = group.get<double>("residual");
  if (found.method == EmbedMethod::graphsage) read_graphsage(group.group("graphsage"), found.embedding);
  found.ties = read_scores(group.group("ties"), tie_score_names);
  const Group labels = group.group("labels");
  found.labels = read_scores(labels, label_score_names);
  found.label = labels.get<std::string>("attribute");
  found.levels = labels.read<std::string>("levels");
  found.predicted = labels.read<std::uint32_t>("predicted");
  return found;
}

}  // namespace ergmpi
