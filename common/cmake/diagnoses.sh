#!/usr/bin/env bash
# Plain ctest hides what a test prints. This keeps the words of each exercise that fails, and shows
# them when ctest is done: diagnoses.sh FOLDER clear | keep NAME COMMAND... | show.
set -u
folder=$1

case $2 in
  clear)
    rm -f "$folder"/*.txt
    ;;
  keep)
    mkdir -p "$folder"
    "${@:4}" 2>&1 | tee "$folder/$3.txt"
    status=${PIPESTATUS[0]}
    if ((status == 0 || status == 77)); then rm "$folder/$3.txt"; fi
    exit "$status"
    ;;
  show)
    for file in "$folder"/*.txt; do
      if [[ -f $file ]]; then printf '\n%s\n' "$(< "$file")"; fi
    done
    ;;
esac
