#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/formula/expression.hpp"
#include "engine/network/parts.hpp"

namespace ergmpi {

/// A layer whose ties follow from those of the observed layers in the same pair: `advice`, `advice & !t(friendship)`.
struct LogicalLayer {
  struct Input {
    std::uint32_t layer;
    bool transposed;

    /// The dyad of the whole network that it reads for this dyad of a logical layer.
    [[nodiscard]] Dyad source(const PartIndex& index, Dyad dyad) const {
      return index.whole(layer, transposed ? dyad.reversed() : dyad);
    }
    bool operator==(const Input&) const = default;
  };

  std::vector<Input> inputs;
  std::vector<std::uint8_t> truth;  ///< by the inputs' ties, of which the first is the lowest bit
  double weight = 1;                ///< in a sum over layers

  static LogicalLayer observed(std::uint32_t layer) { return {{{layer, false}}, {0, 1}}; }
  [[nodiscard]] bool is_observed() const { return inputs.size() == 1 && !inputs[0].transposed && truth[1] != 0; }
  bool operator==(const LogicalLayer&) const = default;
};

/// The layers of a formula or a list of formulas. `~.` is every observed one, and a left side is a weight.
std::vector<LogicalLayer> read_layers(const Expression& formulas, const Network& network);
/// Throws an InputError that names the argument unless they are at most that many, and have no weights.
std::vector<LogicalLayer> read_unweighted_layers(const Expression& formulas, const Network& network,
                                                 std::string_view argument, std::size_t most);

/// The formulas of a list; or the one formula.
std::span<const Expression> listed(const Expression& formulas);
bool is_list(const Expression& formulas);

/// A formula as it stands in ergm.multi's names of statistics: `advice&!friendship`, `2~advice`.
std::string layer_label(const Expression& formula);
/// Those of a list, with commas between them.
std::string layer_labels(const Expression& formulas);

}  // namespace ergmpi
