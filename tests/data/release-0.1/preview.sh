#!/bin/sh
# Draws a model in the preview pane of fzf or lf: preview.sh FILE [COLUMNS ROWS]
# See docs/recipes.md.
[ -f "$1" ] || exit 0
exec termflight --format ans --colors 256 --glyphs blocks \
    --size "${2:-${FZF_PREVIEW_COLUMNS:-80}}x${3:-${FZF_PREVIEW_LINES:-24}}" -- "$1" 2>&1
