#!/usr/bin/env bash
# Prints each GPU's compute capability, or fails if there is none.
set -euo pipefail
# Under WSL, nvidia-smi lies in a folder that is not on root's PATH.
PATH=$PATH:${WARPBOOK_WSL_FOLDER:-/usr/lib/wsl/lib} exec nvidia-smi --query-gpu=compute_cap --format=csv,noheader
