#!/bin/sh
# Double-click on macOS: sets everything up, serves, and opens the browser.
cd -- "$(dirname -- "$0")" || exit
# By sh, since some programs that unpack a zip drop the executable bit.
sh scripts/start --open "$@"
status=$?
# 130 is Ctrl-C.
if [ "$status" -ne 0 ] && [ "$status" -ne 130 ]; then
    printf '\nEntaku has stopped. Press Return to close this window. '
    read -r _
fi
exit "$status"
