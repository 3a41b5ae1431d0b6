#!/usr/bin/env bash
# Makes sure that the packages for some purposes are there: setup.sh build|archives|zones|pictures|test|lint|docs|grade|slurm...
# It installs into an active conda environment, or with apt as root, or through sudo after asking.
# Otherwise it prints the command to run. For a build, it then makes sure of nvcc.
set -euo pipefail

# Purpose, what to look for, Debian's package, conda-forge's package or else -.
packages=(
  "build compiler g++ cxx-compiler"
  "build program:cmake cmake cmake"
  "build program:make make make"
  "build program:addr2line binutils binutils"
  "build header:fmt/format.h libfmt-dev fmt"
  "build header:CLI/CLI.hpp libcli11-dev cli11"
  "build header:nlohmann/json.hpp nlohmann-json3-dev nlohmann_json"
  "build header:yaml-cpp/yaml.h libyaml-cpp-dev yaml-cpp"
  "build header:benchmark/benchmark.h libbenchmark-dev benchmark"
  "build header:gtest/gtest.h libgtest-dev gtest"
  "build header:gmock/gmock.h libgmock-dev gmock"
  "build library:openblas libopenblas-dev openblas"
  "build pip_or_nvcc python3-pip pip"
  "archives header:archive.h libarchive-dev libarchive"
  "zones file:/usr/share/zoneinfo/UTC tzdata -"
  "pictures header:stb/stb_image.h libstb-dev -"
  "test program:git git git"
  "docs program:doxygen doxygen doxygen"
  "grade program:bwrap bubblewrap bubblewrap"
  "slurm program:slurmctld slurmctld slurm"
  "slurm program:slurmd slurmd slurm"
  "slurm program:sbatch slurm-client slurm"
  "slurm program:munged munge munge"
  "slurm program:ip iproute2 iproute2"
  "lint program:clang++ clang clangxx"
  "lint program:clang-format-14 clang-format-14 clang-format-14"
  "lint program:clang-tidy-22 clang-tidy-22 clang-tools=22"
  "lint program:shellcheck shellcheck shellcheck"
  "lint program:mypy mypy mypy"
  "lint program:flake8 flake8 flake8"
)

compiler=${CXX:-c++}
prefix=${CONDA_PREFIX:-/usr}

find_nvcc() { "$(dirname "$0")/nvcc.sh" "$compiler"; }

is_present() {
  local name=${1#*:}
  case $1 in
    compiler) command -v "$compiler" ;;
    pip_or_nvcc) python3 -m pip --version || python3 -m ensurepip --version || find_nvcc ;;
    program:*) command -v "$name" ;;
    file:*) test -e "$name" ;;
    header:*)
      printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$name" |
        "$compiler" -I"$prefix/include" -E -x c++ - ;;
    library:*)
      echo 'int main() {}' | "$compiler" -x c++ - -L"$prefix/lib" -l"$name" -o "$scratch/probe" ;;
  esac > /dev/null 2>&1
}

find_missing() {
  debian=()
  conda=()
  local entry purpose probe from_debian from_conda
  for entry in "${packages[@]}"; do
    read -r purpose probe from_debian from_conda <<< "$entry"
    [[ -n ${CONDA_PREFIX:-} && $from_conda == - ]] && continue
    if [[ " $* " == *" $purpose "* ]] && ! is_present "$probe"; then
      debian+=("$from_debian")
      conda+=("$from_conda")
    fi
  done
}

give_up() {
  printf '%s\n\n  %s\n\n' "$1" "$2" >&2
  exit 2
}

install_with_conda() {
  # Left free, conda would also upgrade a toolkit that was chosen to suit the driver.
  local tool arguments=(install --yes --freeze-installed --prefix "$CONDA_PREFIX" --channel conda-forge "${conda[@]}")
  echo "Missing from the active conda environment: ${conda[*]}"
  for tool in "${MAMBA_EXE:-micromamba}" mamba "${CONDA_EXE:-conda}"; do
    if command -v "$tool" > /dev/null; then
      "$tool" "${arguments[@]}" && return
      break
    fi
  done
  give_up "They could not be installed. Run this, and try again:" "conda ${arguments[*]}"
}

agrees_to_sudo() {
  local answer
  [[ -t 0 ]] && command -v sudo > /dev/null || return 1
  read -r -p "Install them now with sudo? [y/N] " answer
  [[ $answer == [yY]* ]]
}

install_with_apt() {
  local as_root=()
  local by_hand="sudo apt-get update && sudo apt-get install ${debian[*]}"
  echo "Missing packages: ${debian[*]}"
  if ! command -v apt-get > /dev/null; then
    give_up "This system has no apt. Install its own packages for them, or use conda:" \
      "conda create --name warpbook --channel conda-forge ${conda[*]} && conda activate warpbook"
  elif (($(id -u) != 0)); then
    agrees_to_sudo || give_up "Run this and try again. With no root, activate a conda environment." "$by_hand"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq || true  # One dead source need not stop the rest.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes -qq --no-install-recommends "${debian[@]}" ||
    give_up "They could not be installed. Run this, and try again:" "$by_hand"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

find_missing "$@"
if ((${#debian[@]} > 0)); then
  if [[ -n ${CONDA_PREFIX:-} ]]; then install_with_conda; else install_with_apt; fi
  find_missing "$@"
  ((${#debian[@]} == 0)) ||
    give_up "These were installed, but still cannot be found. Open a new shell, or set CXX:" "${debian[*]}"
fi

if [[ " $* " == *" build "* ]]; then find_nvcc > /dev/null; fi
