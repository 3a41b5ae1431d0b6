#!/usr/bin/env bash
# Builds `warpbook`, and builds and runs one chapter in full, or the first section of each:
# run.sh BUILD_FOLDER [CHAPTER [ARGUMENT...]].
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1
wanted=${2:-}
arguments=("${@:3}")
[[ -n $wanted ]] || arguments+=(--tour)

# A handout may hold only the code of a chapter, for later ones to use.
mapfile -t names < <(dirname chapters/*/CMakeLists.txt | cut -d / -f 2)
chapters=()
for name in "${names[@]}"; do
  if [[ -z $wanted || $name == "$wanted" || $name == "$wanted"_* || $name == 0"$wanted"_* ]]; then
    chapters+=("$name")
  fi
done
if ((${#chapters[@]} == 0)); then
  echo "error: there is no chapter '$wanted'. The chapters are:" >&2
  printf '%s\n' "${names[@]}" >&2
  exit 2
fi

# With no GPU, nvcc's builds would only hand over to their twins.
common/cmake/cards.sh > /dev/null 2>&1 || chapters=("${chapters[@]/%/-emulated}")
cmake --build "$build" --parallel "$(nproc)" --target warpbook "${chapters[@]}"

for chapter in "${chapters[@]}"; do
  echo
  "$build/bin/$chapter" "${arguments[@]}"
done
[[ -n $wanted ]] || echo "That was the tour. Run one chapter in full with: make run CH=NUMBER"
