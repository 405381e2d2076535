#pragma once

#include <array>
#include <string_view>

#include "engine/companions/embed/embed.hpp"
#include "io/result/group.hpp"

namespace ergmpi {

/// In the order of `EmbedMethod`.
inline constexpr std::array<std::string_view, 3> embed_method_names{"node2vec", "netmf", "graphsage"};

using ScoreNames = std::array<const char*, 2>;
inline constexpr ScoreNames tie_score_names{"auc", "average_precision"};
inline constexpr ScoreNames label_score_names{"accuracy", "macro_f1"};

/// Writes /embed, beside /network.
void write_embedding(const Group& result, const EmbedResult& found);
/// The coordinates get their columns, but no rows.
EmbedResult read_embedding(const Group& result);

}  // namespace ergmpi
