#pragma once

#include <cstddef>

namespace ergmpi {

/// What the environment says of how this process was started.
struct Launch {
  std::size_t processes = 1;
  bool first = true;        ///< whether this is the one that speaks for them all
  bool offers_mpi = false;  ///< otherwise MPI_Init would be slow, and would find nobody
};

Launch detect_launch();

}  // namespace ergmpi
