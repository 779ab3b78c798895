#!/usr/bin/env bash
# Usage: start-kiln.sh PORT EMPTY_DIR
# Kiln's server, which keeps projects, tasks and prompts as files. It has no logins.
# Needs on PATH: pip install kiln-server==1.2.0 pandas 'mcp<2' 'starlette<1.1'
# Seeds a project.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

start /ping LITELLM_LOCAL_MODEL_COST_MAP=True kiln_server --host 127.0.0.1 --port "$port" --log-level warning
seed /api/projects --json '{"name": "Seeded"}'
call /openapi.json --output api.json
# These run a model, read a path of this host, or open a window.
exclude '*/run' '*/extract' '*/run_*' '*/import_project' '*/open_enclosing_folder' '*/search'
announce api.json
