#include "io/input/graphml_parser.hpp"

#include <algorithm>
#include <exception>
#include <expat.h>
#include <fmt/format.h>
#include <memory>

#include "engine/support/error.hpp"
#include "io/input/directory.hpp"
#include "io/input/text_file.hpp"

namespace ergmpi::input {
namespace {

std::string_view xml_attribute(const char** attributes, std::string_view name, std::string_view otherwise = {}) {
  for (; *attributes != nullptr; attributes += 2) {
    if (name == attributes[0]) return attributes[1];
  }
  return otherwise;
}

class GraphmlParser {
 public:
  explicit GraphmlParser(std::string path) : path_(std::move(path)) {
    XML_SetUserData(xml_.get(), this);
    XML_SetElementHandler(
        xml_.get(),
        [](void* self, const char* name, const char** attributes) {
          guarded(self, [&](GraphmlParser& parser) { parser.open(name, attributes); });
        },
        [](void* self, const char*) { guarded(self, [](GraphmlParser& parser) { parser.text_ = nullptr; }); });
    XML_SetCharacterDataHandler(xml_.get(), [](void* self, const char* text, int size) {
      guarded(self, [&](GraphmlParser& parser) {
        if (parser.text_ != nullptr) parser.text_->append(text, static_cast<std::size_t>(size));
      });
    });
  }

  GraphmlDocument parse() {
    const std::string bytes = read_bytes(path_);
    const auto status = XML_Parse(xml_.get(), bytes.data(), static_cast<int>(bytes.size()), XML_TRUE);
    if (failure_ != nullptr) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK)
      refuse(fmt::format("this is not XML ({})", XML_ErrorString(XML_GetErrorCode(xml_.get()))));
    if (document_.nodes.empty()) throw InputError(fmt::format("{} holds no GraphML nodes.", path_));
    for (GraphmlItem& node : document_.nodes) std::sort(node.data.begin(), node.data.end());
    for (GraphmlItem& edge : document_.edges) std::sort(edge.data.begin(), edge.data.end());
    return std::move(document_);
  }

 private:
  /// An exception must not pass through expat's C frames.
  static void guarded(void* self, auto handle) {
    auto& parser = *static_cast<GraphmlParser*>(self);
    if (parser.failure_ != nullptr) return;
    try {
      handle(parser);
    } catch (...) {
      parser.failure_ = std::current_exception();
      XML_StopParser(parser.xml_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] std::uint32_t line() const { return static_cast<std::uint32_t>(XML_GetCurrentLineNumber(xml_.get())); }

  [[noreturn]] void refuse(std::string_view why) const {
    throw InputError(fmt::format("{}, line {}: {}.", path_, line(), why));
  }

  Label node_id(const char** attributes, std::string_view name) {
    const std::string_view id = xml_attribute(attributes, name);
    if (trimmed(id).empty()) refuse(fmt::format("the element has no '{}'", name));
    check_actor_count(document_.node_ids.size(), path_);
    return document_.node_ids.add(id);
  }

  void open(std::string_view element, const char** attributes) {
    text_ = nullptr;
    if (element == "node") {
      item_ = &document_.nodes.emplace_back(GraphmlItem{{node_id(attributes, "id"), 0}, line(), {}});
    } else if (element == "edge") {
      const std::array ends{node_id(attributes, "source"), node_id(attributes, "target")};
      item_ = &document_.edges.emplace_back(GraphmlItem{ends, line(), {}});
      document_.has_undirected_edge |= xml_attribute(attributes, "directed", directed_ ? "true" : "false") != "true";
    } else if (element == "data" && item_ != nullptr) {
      const Label key = key_ids_.find(xml_attribute(attributes, "key"));
      if (key != Labels::absent) text_ = &item_->data.emplace_back(key, "").second;
    } else if (element == "key") {
      if (key_ids_.add(xml_attribute(attributes, "id")) < document_.keys.size()) return;  // Gephi repeats "label"
      document_.keys.push_back({std::string(xml_attribute(attributes, "attr.name")),
                                std::string(xml_attribute(attributes, "for", "all")), ""});
    } else if (element == "default" && !document_.keys.empty()) {
      text_ = &document_.keys.back().fallback;
    } else if (element == "graph") {
      if (std::exchange(graph_seen_, true)) refuse("a second or nested graph begins, but only one can be read");
      directed_ = xml_attribute(attributes, "edgedefault") != "undirected";
    } else if (element == "hyperedge") {
      refuse("a hyperedge cannot be read as a tie");
    }
  }

  std::string path_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> xml_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::exception_ptr failure_;
  GraphmlDocument document_;
  Labels key_ids_;
  bool graph_seen_ = false;
  bool directed_ = true;
  GraphmlItem* item_ = nullptr;  ///< the latest node or edge
  std::string* text_ = nullptr;  ///< where character data goes
};

}  // namespace

GraphmlDocument parse_graphml(const std::string& path) { return GraphmlParser(path).parse(); }

}  // namespace ergmpi::input
