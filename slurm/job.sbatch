#!/bin/bash
# One MPI job. The arguments are ergmpi's; options before the script's name override the ones below.
#
#   sbatch --ntasks=64 --time=4:00:00 slurm/job.sbatch fit --job school.ini --out school.h5
#
# Two minutes before the time limit it saves a checkpoint and ends with status 75. Submit it again to resume.
# Set ERGMPI if the program is not on the PATH.
#
#SBATCH --job-name=ergmpi
#SBATCH --ntasks=4
#SBATCH --time=1:00:00
#SBATCH --signal=USR1@120
set -eu

cpus=${SLURM_CPUS_PER_TASK:-1}
# --wait ends the other ranks if one is killed.
exec srun --mpi=pmix --wait=60 --cpus-per-task="$cpus" "${ERGMPI:-ergmpi}" "$@" --threads "$cpus"
