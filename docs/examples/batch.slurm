#!/bin/bash
# Makes videos of a folder of replays on a Slurm cluster, a shard for each task of the array.
# Usage: sbatch --array=1-20 batch.slurm REPLAYS VIDEOS [EXPORT-OPTION]...
# Both folders must be shared. After a failure or a time limit, submit it again.
#SBATCH --job-name=chicane
#SBATCH --output=chicane-%A-%a.log
set -euo pipefail
shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))/$SLURM_ARRAY_TASK_COUNT
exec chicane export "$1" --out-dir "$2" --format mp4 --update --shard "$shard" -j "${SLURM_CPUS_PER_TASK:-1}" "${@:3}"
