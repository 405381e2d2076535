#!/bin/bash
# Merges the shards that array.sbatch left in FOLDER into FOLDER.h5.
#
#   sbatch --dependency="afterok:$array" slurm/merge.sbatch FOLDER
#
#SBATCH --job-name=ergmpi-merge
#SBATCH --ntasks=1
#SBATCH --time=0:30:00
#SBATCH --kill-on-invalid-dep=yes
set -eu

folder=${1:?give the folder of the shards}
exec "${ERGMPI:-ergmpi}" merge "$folder"/shard-*.h5 --out "${folder%/}.h5"
