#!/usr/bin/env bash
# Runs clang-format, shellcheck and clang-tidy, with warnings as errors: lint.sh BUILD_FOLDER.
# The folder must be configured with clang and without CUDA, so that clang-tidy reads each .cu file
# as the emulator compiles it.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1

# Files under tests/data are inputs, some of them odd on purpose.
sources() { find chapters common solutions tests -path tests/data -prune -o \( "$@" \) -print | sort; }

# Releases of clang-format disagree, so the version is fixed.
echo "clang-format"
sources -name '*.h' -o -name '*.cpp' -o -name '*.cu' | xargs clang-format-14 --dry-run --Werror

echo "shellcheck"
sources -name '*.sh' | xargs shellcheck .ci/run

echo "clang-tidy"
cmake --build "$build" --parallel "$(nproc)" --target rewritten-sources > /dev/null
sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build/compile_commands.json" | sort -u |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy --quiet --config-file=.clang-tidy -p "$build" 2>&1 |
  sed '/ warnings\{0,1\} generated\.$/d'

# The emulator cannot compile Hopper's steps, so they are read as CUDA, which takes a toolkit's headers.
if ! nvcc=$(command -v nvcc); then
  echo "With no nvcc on the PATH, clang-tidy has not read the steps for Hopper."
  exit
fi
sources -path '*/hopper/*.cu' | xargs -I {} -P "$(nproc)" clang-tidy --quiet {} -- -x cuda -std=c++20 \
  --cuda-host-only -nocudainc -nocudalib -I . -isystem "$(dirname "$(realpath "$nvcc")")/../include" \
  -include common/cmake/lint_prelude.h 2>&1 | sed '/ generated when compiling for host\.$/d'
