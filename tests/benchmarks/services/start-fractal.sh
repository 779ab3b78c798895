#!/usr/bin/env bash
# Usage: start-fractal.sh PORT EMPTY_DIR
# Fractal's server, which keeps projects, datasets and workflows for microscopy.
# Needs on PATH: PostgreSQL, and pip install fractal-server==2.18.5
# alice is a superuser, bob an ordinary user.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
start /api/alive/ "PGHOST=$PWD/pg" "POSTGRES_HOST=$PWD/pg" POSTGRES_USER=postgres POSTGRES_DB=postgres \
  JWT_SECRET_KEY=test-only-0123456789-0123456789-01 JWT_EXPIRE_SECONDS=86400 \
  FRACTAL_DEFAULT_GROUP_NAME=All bash "$recipes/beside_databases.sh" bash -c "
  fractalctl set-db && fractalctl init-db-data --resource default --profile default \
    --admin-email alice@example.com --admin-pwd $password --admin-project-dir '$PWD/alice' &&
  exec uvicorn fractal_server.main:app --no-access-log --host 127.0.0.1 --port $port"

bearer_of() {
  echo "Authorization: Bearer $(call /auth/token/login/ -d "username=$1@example.com&password=$password" |
    member access_token)"
}
alice=$(bearer_of alice)
bob=$(call /auth/register/ -H "$alice" --json "{\"email\": \"bob@example.com\", \"password\": \"$password\",
  \"profile_id\": 1, \"project_dirs\": [\"$PWD/bob\"]}" | member id)
seed "/auth/users/$bob/" -X PATCH -H "$alice" --json '{"is_verified": true, "profile_id": 1}'
seed /api/v2/project/ -H "$alice" --json '{"name": "Seeded"}'
identity alice "$alice"
identity bob "$(bearer_of bob)"
call /openapi.json --output api.json
# These log out, install code, or run it.
exclude '*/logout*' '*/collect/*' '*/submit/*' '*/reactivate/*'
announce api.json
