#!/usr/bin/env bash
# Usage: start-evidently.sh PORT EMPTY_DIR
# Evidently's server, on Litestar, which keeps projects with their datasets, prompts and reports.
# Needs on PATH: pip install evidently==0.7.23 'pandas<3'
# One secret, which only writes need. Seeds a project.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

secret=test-only-0123456789
start /api/version DO_NOT_TRACK=1 evidently ui --secret $secret --host 127.0.0.1 --port "$port"
identity alice "evidently-secret: $secret"
seed /api/projects -H "evidently-secret: $secret" --json '{"name": "Seeded"}'
call /schema/openapi.json --output api.json
announce api.json
