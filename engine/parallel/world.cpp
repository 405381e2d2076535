#include "engine/parallel/world.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <fmt/format.h>
#include <list>
#include <mpi.h>
#include <sched.h>
#include <thread>

#include "engine/parallel/routines.hpp"
#include "engine/parallel/stopwatch.hpp"
#include "engine/support/error.hpp"

namespace ergmpi {
namespace {

// MPI counts in ints, so a long message goes in pieces, all but the last under a tag of their own.
constexpr std::size_t piece_bytes = std::size_t{1} << 26;
constexpr int unfinished_tag = 100;

using CoreUse = std::array<int, CPU_SETSIZE>;

CoreUse allowed_cores() {
  CoreUse allowed{};
  if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0) {
    for (std::size_t core = 0; core < allowed.size(); ++core) allowed[core] = CPU_ISSET(core, &mask);
  } else {
    allowed.fill(1);  // the call fails only on a machine with more cores than a mask holds
  }
  return allowed;
}

std::size_t share_of_cores(const CoreUse& mine, const CoreUse& users) {
  double share = 1e-6;  // against rounding
  for (std::size_t core = 0; core < mine.size(); ++core) share += mine[core] != 0 ? 1.0 / users[core] : 0.0;
  return std::max<std::size_t>(1, static_cast<std::size_t>(share));
}

std::vector<std::size_t> cores_of_ranks(int ranks) {
  const CoreUse mine = allowed_cores();
  CoreUse users{};
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Allreduce(mine.data(), users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, node);
  MPI_Comm_free(&node);
  const std::size_t share = share_of_cores(mine, users);
  std::vector<std::size_t> cores(static_cast<std::size_t>(ranks));
  MPI_Allgather(&share, sizeof share, MPI_BYTE, cores.data(), sizeof share, MPI_BYTE, MPI_COMM_WORLD);
  return cores;
}

bool ranks_run_one_program() {
  std::array<std::uint64_t, 2> bits{routine_table_checksum(), ~routine_table_checksum()};
  MPI_Allreduce(MPI_IN_PLACE, bits.data(), 2, MPI_UINT64_T, MPI_BOR, MPI_COMM_WORLD);
  return bits[0] == ~bits[1];
}

[[noreturn]] void refuse_launcher(const Launch& launch) {
  throw InputError(fmt::format(
      "The launcher started {} processes that cannot reach each other through MPI, so each would run the whole job "
      "alone. Start them with 'srun --mpi=pmix', or with the mpirun of the MPI library that ergmpi was built with. "
      "To run one process inside a Slurm step, start it with 'env -u SLURM_STEP_NUM_TASKS'.",
      launch.processes));
}

}  // namespace

struct World::Outbox {
  struct Letter {
    Bytes bytes;
    std::vector<MPI_Request> pieces;
  };

  void forget_delivered() {
    letters.remove_if([](Letter& letter) {
      int delivered = 0;
      MPI_Testall(static_cast<int>(letter.pieces.size()), letter.pieces.data(), &delivered, MPI_STATUSES_IGNORE);
      return delivered != 0;
    });
  }

  std::list<Letter> letters;
};

World::World(const Launch& launch) {
  if (!launch.offers_mpi) {
    if (launch.processes > 1) refuse_launcher(launch);
    const CoreUse mine = allowed_cores();
    cores_ = {share_of_cores(mine, mine)};
    return;
  }
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);  // or, under a foreign launcher, MPI_Init looks for ssh
  int granted = 0;
  int rank = 0;
  int size = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (const bool lost = static_cast<std::size_t>(size) < launch.processes; lost || !ranks_run_one_program()) {
    MPI_Finalize();
    if (lost) refuse_launcher(launch);
    throw InputError("The ranks run different builds of ergmpi. Install the same one on every node.");
  }
  rank_ = static_cast<std::size_t>(rank);
  cores_ = cores_of_ranks(size);
  outbox_ = std::make_unique<Outbox>();
}

// Messages keep their order, so after the goodbyes none is in flight.
World::~World() {
  if (!outbox_) return;
  std::size_t awaited = rank_ == 0 ? size() - 1 : 0;
  for (std::size_t other = 1; other <= awaited; ++other) send(other, Topic::goodbye);
  if (rank_ != 0) send(0, Topic::goodbye);
  for (const Stopwatch watch; awaited > 0 || sending();) {
    if (const std::optional<Message> message = receive()) {
      if (message->topic == Topic::goodbye) --awaited;
    } else {
      std::this_thread::sleep_for(std::chrono::duration<double>(polling_pause(watch.seconds())));
    }
  }
  MPI_Finalize();
}

void World::send(std::size_t to, Topic topic, Bytes bytes) {
  Outbox::Letter& letter = outbox_->letters.emplace_back(Outbox::Letter{std::move(bytes), {}});
  letter.pieces.resize(letter.bytes.size() / piece_bytes + 1);
  std::size_t start = 0;
  for (MPI_Request& piece : letter.pieces) {
    const std::size_t length = std::min(piece_bytes, letter.bytes.size() - start);
    MPI_Isend(letter.bytes.data() + start, static_cast<int>(length), MPI_BYTE, static_cast<int>(to),
              length == piece_bytes ? unfinished_tag : static_cast<int>(topic), MPI_COMM_WORLD, &piece);
    start += length;
  }
}

std::optional<Message> World::receive() {
  if (!outbox_) return std::nullopt;
  int arrived = 0;
  MPI_Status status;
  for (int look = 0; look < 2 && arrived == 0; ++look) {  // a look that fails may fetch what the next one finds
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
  }
  if (arrived == 0) {
    outbox_->forget_delivered();
    return std::nullopt;
  }
  Bytes bytes;
  while (true) {
    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    const std::size_t start = bytes.size();
    bytes.resize(start + static_cast<std::size_t>(length));
    MPI_Recv(bytes.data() + start, length, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, &status);
    if (status.MPI_TAG != unfinished_tag) break;
    MPI_Probe(status.MPI_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  }
  return Message{static_cast<std::size_t>(status.MPI_SOURCE), static_cast<Topic>(status.MPI_TAG), std::move(bytes)};
}

void World::broadcast(Bytes& bytes) const {
  if (!outbox_) return;
  std::uint64_t size = bytes.size();
  MPI_Bcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  bytes.resize(size);
  for (std::size_t start = 0; start < size; start += piece_bytes) {
    MPI_Bcast(bytes.data() + start, static_cast<int>(std::min(piece_bytes, size - start)), MPI_BYTE, 0, MPI_COMM_WORLD);
  }
}

bool World::sending() const { return outbox_ && !outbox_->letters.empty(); }

void World::abort(int status) const {
  if (outbox_) MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

double polling_pause(double silent_seconds) { return std::clamp(std::sqrt(2e-5 * silent_seconds), 2e-5, 1e-2); }

}  // namespace ergmpi
