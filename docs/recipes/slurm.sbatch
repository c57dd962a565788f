#!/bin/sh
# Plays a run or an audit as a Slurm job array, one shard for each task:
#
#   sbatch --wait slurm.sbatch run sweep.toml --trials 1000000
#   balance merge shards/*.json --out result.json
#
# Submit it from a folder that every node sees. A task that is run again goes on from its checkpoint.
#SBATCH --job-name=balance
#SBATCH --array=0-15
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
mkdir -p shards
exec balance "$@" --shard auto --workers "$SLURM_CPUS_PER_TASK" \
	--checkpoint "shards/$SLURM_ARRAY_TASK_ID.checkpoint" --out "shards/$SLURM_ARRAY_TASK_ID.json"
