#!/usr/bin/env bash
# Runs the suite and a campaign as a Slurm job array, merges the shards, and exits with the verdict.
# Usage: examples/ci/slurm.sh OUT [FLAG...]   The flags, such as --device, go to every shard.
# OUT, this script and vksmith must be on a file system that the nodes share. Ask for a partition
# and GPUs as for any job, with SBATCH_PARTITION and SBATCH_GPUS or more lines like these:
#SBATCH --job-name=vksmith
#SBATCH --time=2:00:00
#SBATCH --requeue
set -euo pipefail

export VKSMITH=${VKSMITH:-vksmith}
export SHARDS=${SHARDS:-4}
export FILTER=${FILTER:-.}
export CASES=${CASES:-20000}
export SEED=${SEED:-$(date +%s)}
# Optional: a baseline for the suite, and the merged folder of an earlier run.
export BASELINE=${BASELINE:-} PREVIOUS=${PREVIOUS:-}

submit() {
  local array
  mkdir -- "$OUT"
  cd -- "$OUT"
  array=$(VKSMITH_STEP=run_shard sbatch --parsable --array="1-$SHARDS" --output=shard-%a.log \
    --open-mode=append "$script" "$@")
  trap 'cat merge.log' EXIT
  VKSMITH_STEP=merge sbatch --quiet --wait --dependency="afterany:${array%%;*}" --output=merge.log \
    "$script"
}

# With --resume, a task that Slurm requeues goes on where it stopped.
run_shard() {
  local shard=$SLURM_ARRAY_TASK_ID
  local flags=(--shard "$shard/$SHARDS" --jobs "${SLURM_CPUS_ON_NODE:-1}" --resume "$@")
  # The merge gives the verdict, and names any shard that is missing or unfinished.
  "$VKSMITH" conform --out "suite-$shard" --filter "$FILTER" "${flags[@]}" \
    ${BASELINE:+--baseline "$BASELINE"} || true
  "$VKSMITH" fuzz --out "campaign-$shard" --seed "$SEED" --cases "$CASES" "${flags[@]}" \
    ${PREVIOUS:+--known "$PREVIOUS"} || true
}

merge() {
  "$VKSMITH" report suite-* campaign-* --out merged ${PREVIOUS:+--previous "$PREVIOUS"}
}

case ${VKSMITH_STEP:-} in
run_shard) run_shard "$@" ;;
merge) merge ;;
*)
  OUT=$(realpath -- "${1:?give a new folder for the results}")
  script=$(realpath -- "$0")
  # The jobs run in OUT.
  [[ $VKSMITH != */* ]] || VKSMITH=$(realpath -- "$VKSMITH")
  BASELINE=${BASELINE:+$(realpath -- "$BASELINE")} PREVIOUS=${PREVIOUS:+$(realpath -- "$PREVIOUS")}
  submit "${@:2}"
  ;;
esac
