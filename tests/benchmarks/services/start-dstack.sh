#!/usr/bin/env bash
# Usage: start-dstack.sh PORT EMPTY_DIR
# The server of dstack, which schedules jobs. It has no cloud to run them on.
# Needs on PATH: pip install 'dstack[server]==0.22.5'
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

token=$(printf 'a1%.0s' {1..10})
start /healthcheck "DSTACK_SERVER_DIR=$PWD/server" DSTACK_SERVER_LOG_LEVEL=ERROR \
  dstack server --host 127.0.0.1 --port "$port" --token "$token" --no
identity admin "Authorization: Bearer $token"
call /openapi.json --output api.json
announce api.json
