#!/bin/sh
# Plays a run or an audit as a Slurm job array, one shard for each task:
#
#   sbatch --wait slurm.sbatch run sweep.toml --trials 1000000
#   balance merge shards/*.json --out result.json
#
# Submit it from a folder that every node sees, with balance on their PATH. --array may be any evenly
# spaced range from 0 or 1. To play a failed task again, `scontrol requeue` it or submit the whole
# array again: each task goes on from its checkpoint. A part of the array would be numbered anew.
#SBATCH --job-name=balance
#SBATCH --array=0-15
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
mkdir -p shards

# Tasks 0-3 of 16 look like a whole array of 4, so the first task to start notes the array.
# A link is made in one step, even on a network file system.
array="$SLURM_ARRAY_TASK_COUNT tasks from $SLURM_ARRAY_TASK_MIN to $SLURM_ARRAY_TASK_MAX"
if ! ln -s "$array" shards/.array 2>/dev/null && [ "$(readlink shards/.array)" != "$array" ]; then
	echo "shards/ is of $(readlink shards/.array), not $array; submit that whole array again, or delete shards/" >&2
	exit 2
fi

exec balance "$@" --shard auto --workers "$SLURM_CPUS_PER_TASK" \
	--checkpoint "shards/$SLURM_ARRAY_TASK_ID.checkpoint" --out "shards/$SLURM_ARRAY_TASK_ID.json"
