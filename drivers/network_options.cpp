#include "drivers/network_options.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include "engine/support/error.hpp"
#include "engine/valued/reference.hpp"
#include "io/result/provenance.hpp"

namespace ergmpi {
namespace {

NetworkKind network_kind(const Options& options) {
  const bool two_modes = options.has("bipartite");
  if (options.has("directed") && (two_modes || options.has("undirected"))) {
    throw InputError(two_modes ? "A --bipartite network is undirected; leave out --directed."
                               : "Give only one of --directed and --undirected.");
  }
  if (two_modes) return NetworkKind::bipartite;
  if (options.has("directed")) return NetworkKind::directed;
  return options.has("undirected") ? NetworkKind::undirected : NetworkKind::unstated;
}

char separator_named(const std::string& name) {
  if (name == "comma") return ',';
  if (name == "semicolon") return ';';
  if (name == "tab" || name == "\\t") return '\t';
  if (name == "space" || name == "spaces") return ' ';
  if (name.size() == 1 && name.find_first_of("\"\r\n") == std::string::npos) return name.front();
  throw InputError(fmt::format("--separator takes comma, semicolon, tab, space or one character, not '{}'.", name));
}

TextFormat text_format(const Options& options) {
  TextFormat format;
  if (const auto header = options.text("header")) format.header = *header == "yes";
  if (const auto separator = options.text("separator")) format.separator = separator_named(*separator);
  if (const auto encoding = options.text("encoding")) format.encoding = *encoding;
  return format;
}

/// What the options leave unsaid comes from the --from result, if that is of valued ties.
void read_response_options(const Options& options, NetworkSource& source) {
  if (options.has("from")) {
    const Group saved = open_model_result(options.required("from")).group("network");
    if (saved.has("values")) {
      source.response = saved.get<std::string>("response");
      source.reference = saved.get<std::string>("reference");
    }
  }
  const Reference reference(options.text("reference").value_or(source.reference));
  const bool has_columns = source.matrix.empty() && !source.size;
  source.reference = reference.name();
  source.response = options.text("response").value_or(source.response);
  if (source.response.empty() && !source.reference.empty()) {
    if (has_columns) throw InputError("--reference needs --response COLUMN, to say which column holds the counts.");
    source.response = "weight";
  }
  if (source.response.empty()) return;
  if (!source.tie.empty() && source.tie != source.response) {
    throw InputError("--response also says which pairs are tied, so leave out --tie.");
  }
  source.tie = has_columns ? source.response : "";
  source.objection_to = [reference](double value) { return reference.objection_to(value); };
}

}  // namespace

OptionGroup response_options() {
  return {"Valued ties",
          {{"response", Takes::text, "COLUMN", "the ties' counts; 0 is no tie and NA an unobserved dyad"},
           {"reference", Takes::text, "NAME", "their baseline: Poisson, Geometric, Binomial(n) or DiscUnif(a,b)"}}};
}

OptionGroup network_options() {
  return {"Network",
          {{"edges", Takes::input, "FILE", "ties: the first two columns are the ends, the others tie attributes"},
           {"matrix", Takes::input, "FILE", "an adjacency matrix; NA is an unobserved dyad"},
           {"dyads", Takes::input, "FILE", "one row for each pair, with its covariates; needs --tie"},
           {"tie", Takes::text, "COLUMN", "the column that is 0 for no tie and NA for an unobserved dyad"},
           {"graphml", Takes::input, "FILE", "actors, ties and attributes from igraph, networkx or Gephi"},
           {"size", Takes::count, "N", "an empty network of N actors"},
           {"nodes", Takes::input, "FILE", "the actors (first column) and their attributes, with a header"},
           {"directed", Takes::nothing, "", "ties run from the first end to the second"},
           {"undirected", Takes::nothing, "", "ties have no direction"},
           {"bipartite", Takes::nothing, "", "two modes, from a column 'mode' in --nodes or else from the two ends"},
           Option{"covariate", Takes::named_input, "NAME=FILE", "a matrix or list of pairs, for edgecov(\"NAME\")"}
               .repeatable(),
           {"missing", Takes::input, "FILE", "the unobserved dyads, as a list of pairs or a matrix"},
           {"header", Takes::choice, "yes|no", "whether the file of ties begins with column names"},
           {"separator", Takes::text, "NAME", "comma, semicolon, tab, space or one character, for all files"},
           {"encoding", Takes::text, "NAME", "of all text files, if not UTF-8: windows-1252, UTF-16, ..."}}};
}

OptionGroup several_networks_options() {
  return {"Several networks",
          {{"by", Takes::text, "COLUMN", "the column that tells separate networks apart"},
           {"time", Takes::text, "COLUMN", "the column that tells the waves of one network apart"}}};
}

OptionGroup joint_network_options() {
  OptionGroup group = several_networks_options();
  group.options.push_back({"layer", Takes::text, "COLUMN", "the column that tells the relations of a multiplex apart"});
  return group;
}

bool names_ties(const Options& options) {
  constexpr std::array tie_sources{"edges", "matrix", "dyads", "graphml", "size"};
  return std::any_of(tie_sources.begin(), tie_sources.end(), [&](const char* name) { return options.has(name); });
}

std::optional<std::string> first_network_option(const Options& options) {
  OptionGroup group = network_options();
  std::ranges::copy(joint_network_options().options, std::back_inserter(group.options));
  for (const Option& option : group.options) {
    const bool of_any_file = option.name == "encoding" || option.name == "separator";
    if (options.has(option.name) && !of_any_file) return std::string(option.name);
  }
  return std::nullopt;
}

NetworkSource network_source(const Options& options) {
  const auto text = [&](std::string_view name) { return options.text(name).value_or(""); };
  NetworkSource source{.edges = text("edges"),
                       .matrix = text("matrix"),
                       .dyads = text("dyads"),
                       .graphml = text("graphml"),
                       .size = options.whole("size"),
                       .tie = text("tie"),
                       .nodes = text("nodes"),
                       .kind = network_kind(options),
                       .covariates = {},
                       .missing = text("missing"),
                       .by = text("by"),
                       .time = text("time"),
                       .format = text_format(options)};
  for (const std::string& given : options.all("covariate")) {
    const std::size_t equals = given.find('=');
    source.covariates.push_back({given.substr(0, equals), given.substr(equals + 1)});
  }
  return source;
}

NetworkSource valued_network_source(const Options& options) {
  NetworkSource source = network_source(options);
  read_response_options(options, source);
  return source;
}

}  // namespace ergmpi
