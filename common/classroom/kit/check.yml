# Checks each exercise that has been started, whenever its student pushes. It needs no GPU.
name: Exercises
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Install what is missing
        run: |
          sudo WARPBOOK_CACHE=/opt/warpbook common/cmake/setup.sh build
          echo WARPBOOK_CACHE=/opt/warpbook >> "$GITHUB_ENV"
      - name: Build the checker
        run: |
          cmake -S . -B build -DWARPBOOK_CUDA=OFF
          cmake --build build --parallel "$(nproc)" --target warpbook
      - name: Check the exercises
        run: build/bin/warpbook check --all || test $? = 77  # That means that none has been started.
