#!/usr/bin/env bash
# Runs clang-format, shellcheck, flake8, mypy and clang-tidy, with warnings as errors: lint.sh BUILD_FOLDER.
# The folder must be configured with clang, since clang-tidy takes the .cpp files' flags from it.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=$1

# Files under tests/data are inputs, some of them odd on purpose.
sources() { find chapters common docs/examples/problems solutions tests -path tests/data -prune -o \( "$@" \) -print | sort; }

# Releases of clang-format disagree, so the version is fixed.
echo "clang-format"
sources -name '*.h' -o -name '*.cpp' -o -name '*.cu' | xargs clang-format-14 --dry-run --Werror

echo "shellcheck"
sources -name '*.sh' | xargs shellcheck .ci/run common/classroom/kit/run_autograder

echo "flake8 and mypy"
sources -name build -prune -false -o -name '*.py' | xargs flake8 --max-line-length=100
for project in chapters/*/*/pyproject.toml; do
  (cd "$(dirname "$project")" && mypy --cache-dir=/dev/null --exclude='^build/' .)
done

# Its version is fixed too. Earlier ones also search system headers, and take three times as long.
# Reads each file that standard input names. The arguments go to clang-tidy, after the file.
tidy() {
  xargs -d '\n' -I {} -P "$(nproc)" clang-tidy-22 --quiet --config-file=.clang-tidy {} "$@" 2>&1 |
    sed -E '/ warnings? generated( when compiling for host)?\.$/d; /Processing file/d'
}

echo "clang-tidy, on C++"
files=$(sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build/compile_commands.json" |
  grep -v -e /tests/data/ -e '/problem_[^/]*\.dir/' | sort -u)
grep -v warpbook_runtime.dir <<< "$files" | tidy -p "$build"
# The runtime defines what NVIDIA's headers declare, and gives the parameters plainer names.
grep warpbook_runtime.dir <<< "$files" |
  tidy -p "$build" --checks=-readability-inconsistent-declaration-parameter-name

# Toolkits keep their headers in different places, so ask nvcc where it finds one.
nvcc=$(common/cmake/nvcc.sh clang++)
toolkit=$("$nvcc" -ccbin clang++ -E -x cu /dev/null | sed -n 's|^# 1 "\(.*\)/cuda_runtime\.h" 1.*|\1|p')

# The system's clang may be much older than clang-tidy, and no build shows it the chapters.
echo "clang, on the chapters"
printf '%s\n' chapters/*/*.cpp chapters/*/steps/*.cpp |
  xargs -d '\n' -n 1 -P "$(nproc)" clang++ -std=c++20 -fsyntax-only -D_GLIBCXX_BITS_SPECFUN_H -I . \
    -isystem "$toolkit" -idirafter common/emulator/runtime/include

# Problems and solutions are short, and nearly all of the time goes to their headers. So each kind is
# read as one file, with a namespace for each, since they define the same names: joined OPENING FILE...
joined() {
  local index=0 file
  grep -h '^#include' "${@:2}" | sort -u
  for file in "${@:2}"; do
    printf 'namespace file_%d {\n%s\n#include "%s"\n}\n' $((index++)) "$1" "$PWD/$file"
  done
}

echo "clang-tidy, on the problems"
mapfile -t problems < <(sources -path '*/problems/*.cpp')
joined "namespace warpbook { using namespace ::warpbook; Submission submission(); }" "${problems[@]}" \
  > "$build/problems.cpp"
tidy -- -std=c++20 -I "$PWD" -isystem "$toolkit" -idirafter common/emulator/runtime/include \
  <<< "$build/problems.cpp"

echo "clang-tidy, on CUDA"
# The check that is left out takes an alias of __half2 for a type that is costly to copy.
mapfile -t solutions < <(sources -path 'solutions/*.cu')
joined "" "${solutions[@]}" > "$build/solutions.cu"
{ echo "$build/solutions.cu" && sources -name '*.cu' -not -path '*/exercises/*' -not -path 'solutions/*'; } |
  tidy --checks=-performance-unnecessary-value-param -- \
    -x cuda -std=c++20 --cuda-host-only -nocudainc -nocudalib -Xclang -fcuda-allow-variadic-functions \
    -include common/cmake/lint_prelude.h -I "$PWD" -I "$PWD/common/cuda/include" \
    -isystem "$toolkit" -isystem "$toolkit/cccl" -idirafter common/emulator/runtime/include \
    -DWARPBOOK_SOURCE_DIR="\"$PWD\"" -DWARPBOOK_BINARY_DIR="\"$build\""
