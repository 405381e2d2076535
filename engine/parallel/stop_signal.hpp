#pragma once

namespace ergmpi {

/// From now on USR1, TERM and INT ask this process to stop, instead of ending it.
void catch_stop_signals();

/// The number of the last such signal, or 0.
int stop_signal();

/// Acts as if a signal that another rank caught had come here.
void pass_on_stop_signal(int signal);

}  // namespace ergmpi
