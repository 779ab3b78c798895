#!/usr/bin/env bash
# Usage: start-zou.sh PORT EMPTY_DIR
# Zou, which tracks the making of films, on Flask with a document written by hand. Also uses PORT+1.
# Needs on PATH: PostgreSQL, Redis, and pip install zou==1.0.97
# alice is an administrator, bob an artist.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
start /status "PGHOST=$PWD/pg" DB_HOST= DB_DATABASE=postgres "REDIS_PORT=$((port + 1))" \
  KV_HOST=127.0.0.1 "KV_PORT=$((port + 1))" MAIL_ENABLED=false MAIL_CHECK_DELIVERABILITY=false \
  BCRYPT_LOG_ROUNDS=4 USER_LIMIT=10000 SECRET_KEY=test-only-0123456789-0123456789-01 \
  "TMP_DIR=$PWD/tmp" bash "$recipes/beside_databases.sh" bash -c "
  zou init-db && zou init-data && zou create-admin alice@example.com --password $password &&
  exec gunicorn -b 127.0.0.1:$port --threads 2 zou.app:app"

bearer_of() {
  echo "Authorization: Bearer $(call /auth/login --json "{\"email\": \"$1@example.com\", \"password\": \"$password\"}" |
    member access_token)"
}
alice=$(bearer_of alice)
seed /data/persons -H "$alice" --json "{\"email\": \"bob@example.com\", \"password\": \"$password\",
  \"first_name\": \"Bob\", \"last_name\": \"Stone\", \"role\": \"user\"}"
seed /data/projects -H "$alice" --json '{"name": "Seeded"}'
identity alice "$alice"
identity bob "$(bearer_of bob)"
call /openapi.json --output api.json
exclude '/auth/*' '/import/*'
announce api.json
