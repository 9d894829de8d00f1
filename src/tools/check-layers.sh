#!/bin/sh
# Holds each module to the modules that it may use, and keeps the operating system out of the core.
set -eu
status=0

complain_of() {
    if [ -n "$2" ]; then
        printf '%s:\n%s\n' "$1" "$2" >&2
        status=1
    fi
}

while read -r module allowed; do
    complain_of "$module may use only $allowed" \
        "$(grep -rn '#include "halflight/' "src/$module" "include/halflight/$module" | grep -Ev "#include \"halflight/($allowed)/" || true)"
    complain_of "$module may not touch the operating system" \
        "$(grep -rEn '#include <(unistd\.h|fcntl\.h|sys/|fstream|filesystem|iostream|cstdio|csignal|ctime|thread|random)|_clock::now|getenv' \
            "src/$module" "include/halflight/$module" | grep -Ev '^src/term/(link/tty|paint/curses_painter)\.cpp' || true)"
done <<EOF
base base
world base|world
solver base|world|solver
steering base|world|steering
generator base|world|generator
game base|world|solver|generator|game
render base|world|solver|generator|game|render
sound base|world|solver|generator|game|sound
formats base|world|solver|generator|game|formats
check base|world|solver|generator|game|render|formats|check
term base|term
EOF

complain_of "app may not use host or cli, nor host cli" \
    "$(grep -rEn '#include "halflight/(host|cli)/' src/app include/halflight/app
        grep -rn '#include "halflight/cli/' src/host include/halflight/host || true)"

# What a pixel looks like is for the frame's palette to say.
complain_of "term may hold no art, and has no word for night" \
    "$(grep -rniE 'night|raster|ramp::|texture|sprite|kDarken' src/term include/halflight/term || true)"

# The linker would take two such for one, and say nothing.
complain_of "headers give these names to two types" \
    "$(find include src -name '*.hpp' -exec sed -nE 's/^(struct|class|enum class) ([A-Za-z]+)( final)?( :.*)? \{.*/\2/p' {} + | sort | uniq -d)"
exit $status
