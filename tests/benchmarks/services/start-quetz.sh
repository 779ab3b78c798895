#!/usr/bin/env bash
# Usage: start-quetz.sh PORT EMPTY_DIR
# Quetz, a server of conda packages, whose records go by their names.
# Needs on PATH: pip install quetz-server==0.10.4 'fastapi<0.116' 'starlette<0.47'
# Its development data has four users and their channels. alice owns the server, and bob is a member.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

HOME=$PWD quetz create site --create-conf --dev >setup.log 2>&1
python3 - <<'END'
import sqlite3

with sqlite3.connect("site/quetz.sqlite") as database:
    database.execute("UPDATE users SET role = IIF(username = 'alice', 'owner', 'member')")
END
start /api/channels quetz start site --host 127.0.0.1 --port "$port" --log-level error

for name in alice bob; do
  call "/api/dummylogin/$name" --cookie-jar "$name.jar" >/dev/null
  identity "$name" "Cookie: session=$(awk '$6 == "session" { print $7 }' "$name.jar")"
done
call /openapi.json --output api.json
# These log in, or call other hosts.
exclude '/auth/*' '/api/dummylogin/*' '*/mirrors*' '*/actions'
announce api.json
