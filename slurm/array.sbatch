#!/bin/bash
# A sweep or a study as an array, one shard to a task. The first argument is a folder for the shards; the others are
# ergmpi's. All shards need the same seed, so give one, here or in the job file.
#
#   array=$(sbatch --parsable --array=1-50 slurm/array.sbatch map sweep --job map.ini --seed 1)
#   sbatch --dependency="afterok:$array" slurm/merge.sbatch map
#
# A shard that reaches the time limit goes back into the queue. After a failure, submit the whole array again:
# finished shards end at once. Set ERGMPI if the program is not on the PATH.
#
#SBATCH --job-name=ergmpi
#SBATCH --ntasks=1
#SBATCH --time=1:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

folder=${1:?give a folder for the shards, then the arguments of ergmpi}
shift
shards=${SLURM_ARRAY_TASK_COUNT:?submit this script with --array=1-N}
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))
cpus=${SLURM_CPUS_PER_TASK:-1}
mkdir -p -- "$folder"

status=0
srun --mpi=pmix --wait=60 --cpus-per-task="$cpus" "${ERGMPI:-ergmpi}" "$@" --threads "$cpus" \
  --shard "$shard/$shards" --out "$folder/shard-$shard-of-$shards.h5" || status=$?

if ((status == 75 && ${SLURM_RESTART_COUNT:-0} < ${MAX_REQUEUES:-20})); then
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
