#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/network/dyad.hpp"

namespace ergmpi {

/// A column of the actor table, kept as text because it is checked only when a term reads it.
struct Attribute {
  std::string name;
  std::vector<std::string> cells;    ///< one for each actor; empty if missing; numbers have a decimal point
  std::string source;                ///< the file, for messages
  std::vector<std::uint32_t> lines;  ///< each cell's line in that file; empty if it has none
  std::string fault;                 ///< why no term may read it; empty if it is sound

  void serialize(auto& archive) { archive(name, cells, source, lines, fault); }
};

/// What makes a network's ties valued.
struct Response {
  std::string name;            ///< of the column of values; empty if the ties are binary
  std::string reference;       ///< as `Reference` reads it
  std::vector<double> values;  ///< one for each tie; none is 0

  [[nodiscard]] bool valued() const { return !name.empty(); }
  void serialize(auto& archive) { archive(name, reference, values); }
};

/// A number for each dyad: 0 but for those listed.
struct Covariate {
  std::string name;
  std::vector<Dyad> dyads;  ///< canonical, sorted and distinct
  std::vector<double> values;
  std::string fault;  ///< why no term may read it, with file, line and actors; empty if it is sound

  void serialize(auto& archive) { archive(name, dyads, values, fault); }
};

/// How a network falls into several, between which there is no dyad.
struct Parts {
  enum class Kind : std::uint8_t {
    none,
    groups,  ///< independent of one another
    waves,   ///< each given those before it
    layers   ///< of the same actors, in the same order
  };

  Kind kind = Kind::none;
  std::string column;  ///< that told them apart
  std::vector<std::string> names;
  std::vector<std::uint32_t> of_actor;
  std::uint32_t given = 0;  ///< how many of the first are only conditioned on

  /// With no parts yet. The first wave has none before it.
  static Parts of(Kind kind, const std::string& column) {
    return {kind, column, {}, {}, kind == Kind::waves ? 1U : 0U};
  }
  [[nodiscard]] bool layered() const { return kind == Kind::layers; }
  /// Whether the likelihood is a product over them.
  [[nodiscard]] bool pooled() const { return kind == Kind::groups || kind == Kind::waves; }
  void serialize(auto& archive) { archive(kind, column, names, of_actor, given); }
};

class Pool;

/// An observed network with everything that a formula can name.
struct Network {
  Shape shape;
  std::vector<std::string> labels;  ///< one for each actor
  std::vector<Dyad> ties;           ///< canonical, sorted and distinct
  std::vector<Dyad> missing;        ///< unobserved dyads, likewise; none of them is in `ties`
  std::vector<Attribute> attributes;
  std::vector<Covariate> covariates;
  Response response{};  // NOLINT(*-redundant-member-init)

  Parts parts{};               // NOLINT(*-redundant-member-init)
  std::uint32_t place = 0;     ///< among the parts of the network that it was split from
  const Pool* pool = nullptr;  ///< those parts, while a formula is being bound to each

  void serialize(auto& archive) { archive(shape, labels, ties, missing, attributes, covariates, response, parts); }
};

/// One of several networks read from the same files: a group, a wave or a layer.
struct NamedNetwork {
  std::string name;
  Network network;

  void serialize(auto& archive) { archive(name, network); }
};

}  // namespace ergmpi
