#!/usr/bin/env bash
# Usage: start-mwdb.sh PORT EMPTY_DIR
# MWDB, a shared store of text and configurations with tags and comments, on Flask-RESTful.
# Needs on PATH: PostgreSQL, libmagic, and pip install mwdb-core==2.20.0 gunicorn
# alice is an administrator, bob an ordinary user.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
mkdir uploads
start /api/ping "PGHOST=$PWD/pg" MWDB_POSTGRES_URI=postgresql://postgres@/postgres MWDB_SERVE_WEB=0 \
  MWDB_SECRET_KEY=test-only-0123456789-0123456789-01 "MWDB_UPLOADS_FOLDER=$PWD/uploads" MWDB_ENABLE_SSDEEP=0 \
  MWDB_ADMIN_LOGIN=alice "MWDB_ADMIN_PASSWORD=$password" bash "$recipes/beside_databases.sh" bash -c "
  mwdb-core configure --quiet basic && exec gunicorn --bind 127.0.0.1:$port mwdb.app:app"

bearer_of() {
  echo "Authorization: Bearer $(call /api/auth/login --json "{\"login\": \"$1\", \"password\": \"$password\"}" | member token)"
}
alice=$(bearer_of alice)
seed /api/user/bob -H "$alice" --json '{"email": "bob@example.com", "additional_info": "Seeded"}'
token=$(call /api/user/bob/change_password -H "$alice" | member token)
seed /api/auth/change_password --json "{\"token\": \"$token\", \"password\": \"$password\"}"
seed /api/blob -H "$alice" --json '{"blob_name": "Seeded", "blob_type": "text", "content": "Old"}'
identity alice "$alice"
identity bob "$(bearer_of bob)"
call /api/docs -H "$alice" --output api.json
# These call other hosts.
exclude '*/remote*' '*/karton*'
announce api.json
