#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
cd /autograder/source
export WARPBOOK_CACHE=/opt/warpbook
warpbook/common/cmake/setup.sh build archives
cmake -S warpbook -B build -DWARPBOOK_CUDA=OFF
cmake --build build --parallel "$(nproc)" --target warpbook
# Students' code runs as another user, who must see neither the hidden cases nor the results.
chmod go-rwx /autograder/source
