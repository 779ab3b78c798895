#!/usr/bin/env bash
# Usage: start-aim.sh PORT EMPTY_DIR
# Aim, which tracks experiments, with tags, notes and dashboards. It has no logins.
# Needs on PATH: pip install aim==3.29.1 'setuptools<80'
# Seeds four runs in two experiments.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

HOME=$PWD aim init >&2
HOME=$PWD python - >&2 <<END
import aim
for number in range(4):
    run = aim.Run(experiment=f"e{number % 2}", system_tracking_interval=None, capture_terminal_logs=False)
    run.track(number, name="loss")
    run.close()
END
start /api/openapi.json aim up --host 127.0.0.1 --port "$port" --repo "$PWD"
origin+=/api
call /openapi.json --output api.json
announce api.json
