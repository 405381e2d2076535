#pragma once

#include <array>
#include <span>

#include "engine/companions/embedders/float_rows.hpp"
#include "engine/network/dyad.hpp"

namespace ergmpi {

inline constexpr std::size_t max_window = 50;

/// The centre of a window, and then the five negatives.
using SkipGramTargets = std::array<Actor, 6>;

/// One step of gradient ascent, in which each actor of a window learns to tell its centre from the negatives. All share
/// these, as in Ji and others (2016), so the step is a small matrix product and not many passes over memory.
void skip_gram_step(FloatRows& vectors, FloatRows& contexts, std::span<const Actor> window,
                    const SkipGramTargets& targets, float rate);

}  // namespace ergmpi
