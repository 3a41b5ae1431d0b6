#!/usr/bin/env bash
# Builds the book, with any warning an error: site.sh BUILD_FOLDER.
set -euo pipefail
cd "$(dirname "$0")/../.."
SITE=$(realpath "$1")/site
export SITE

"$1/bin/warpbook-lessons" site . "$SITE"
doxygen docs/Doxyfile
# Doxygen links to a class's list of inner classes even when they are private, and it shows none.
grep -LZ 'id="nested-classes"' "$SITE"/html/*.html | xargs -0 sed -i '/^<a href="#nested-classes">/d'
echo "The book starts at $1/site/html/index.html"
