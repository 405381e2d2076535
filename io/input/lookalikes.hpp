#pragma once

#include <string>
#include <string_view>

#include "engine/support/observer.hpp"
#include "io/input/labels.hpp"

// Labels are text, so these are different actors: Ann and ann, 7 and 7.0. People seldom mean them to be.

namespace ergmpi::input {

/// Words for a message on the label that `text` was probably meant to be; empty if none is near.
std::string point_to_nearest(std::string_view text, const Labels& labels);

/// With no list of actors to check against, a slip of the keyboard makes a new actor.
void warn_of_lookalikes(const Labels& labels, const std::string& source, Observer& observer);

}  // namespace ergmpi::input
