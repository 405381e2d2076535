#!/bin/bash
# One MPI job that goes back into the queue at each time limit until it is done. The arguments are ergmpi's.
#
#   sbatch --ntasks=64 --time=4:00:00 slurm/requeue.sbatch study --job power.ini --out power.h5
#
# Set ERGMPI if the program is not on the PATH, and MAX_REQUEUES to allow more than 20 returns to the queue.
#
#SBATCH --job-name=ergmpi
#SBATCH --ntasks=4
#SBATCH --time=1:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

cpus=${SLURM_CPUS_PER_TASK:-1}
status=0
# --wait ends the other ranks if one is killed.
srun --mpi=pmix --wait=60 --cpus-per-task="$cpus" "${ERGMPI:-ergmpi}" "$@" --threads "$cpus" || status=$?

if ((status == 75 && ${SLURM_RESTART_COUNT:-0} < ${MAX_REQUEUES:-20})); then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
