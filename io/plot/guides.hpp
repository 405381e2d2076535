#pragma once

#include "io/plot/panel.hpp"

// What surrounds a panel's marks: its title, its axes and its colour bar, and the room that they take.

namespace ergmpi::plot {

double room_left(const Panel& panel, double height);
double room_right(const Panel& panel, double height);
double room_above(const Panel& panel);
double room_below(const Panel& panel, double width);

/// The guides, with the marks in their midst.
Markup draw_panel(const Panel& panel, Point top_left, double width, double height);

}  // namespace ergmpi::plot
