#!/usr/bin/env bash
# Usage: start-bugsink.sh PORT EMPTY_DIR
# Bugsink, which tracks errors by team, project and release, with pages by cursor.
# Needs on PATH: pip install bugsink==2.6.2
# One token, which may do everything. Seeds a team, a project and five errors.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

bugsink-create-conf --template local --host 127.0.0.1 --port "$port" >setup.log
echo 'BUGSINK.update(SINGLE_USER=False, SINGLE_TEAM=False, PHONEHOME=False)' >>bugsink_conf.py
bugsink-manage migrate >>setup.log
bearer="Authorization: Bearer $(bugsink-manage create_auth_token)"
start /health/ready gunicorn --bind "127.0.0.1:$port" bugsink.wsgi

api=/api/canonical/0
team=$(call $api/teams/ -H "$bearer" --json '{"name": "Seeded"}' | member id)
seed $api/projects/ -H "$bearer" --json "{\"name\": \"Seeded\", \"team\": \"$team\"}"
dsn=$(call $api/projects/1/ -H "$bearer" | member dsn)
key=${dsn#*//}
for number in {1..5}; do
  seed "/api/${dsn##*/}/store/" -H "X-Sentry-Auth: Sentry sentry_key=${key%@*}" \
    --json "{\"event_id\": \"$(printf %032d "$number")\", \"platform\": \"other\", \"timestamp\": 1700000000,
      \"exception\": {\"values\": [{\"type\": \"Error$number\", \"value\": \"Seeded\"}]}}"
done
identity alice "$bearer"
call "$api/schema/?format=json" --output api.json
announce api.json
