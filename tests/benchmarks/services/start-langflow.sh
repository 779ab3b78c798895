#!/usr/bin/env bash
# Usage: start-langflow.sh PORT EMPTY_DIR
# Langflow, which keeps flows for language models in projects.
# Needs on PATH: pip install langflow-base==1.13.0
# alice is a superuser, bob an ordinary user.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
start /health DO_NOT_TRACK=true LANGFLOW_AUTO_LOGIN=false LANGFLOW_SUPERUSER=alice \
  "LANGFLOW_SUPERUSER_PASSWORD=$password" LANGFLOW_NEW_USER_IS_ACTIVE=true "LANGFLOW_CONFIG_DIR=$PWD" \
  "LANGFLOW_DATABASE_URL=sqlite:///$PWD/langflow.db" LANGFLOW_CREATE_STARTER_PROJECTS=false \
  LANGFLOW_ACCESS_TOKEN_EXPIRE_SECONDS=86400 LANGFLOW_RATE_LIMIT_ENABLED=false \
  uvicorn --factory langflow.main:create_app --loop asyncio --no-access-log --host 127.0.0.1 --port "$port"

bearer_of() {
  echo "Authorization: Bearer $(call /api/v1/login -d "username=$1&password=$password" | member access_token)"
}
alice=$(bearer_of alice)
seed /api/v1/users/ -H "$alice" --json "{\"username\": \"bob\", \"password\": \"$password\"}"
seed /api/v1/flows/ -H "$alice" --json '{"name": "Seeded", "data": {"nodes": [], "edges": []}}'
identity alice "$alice"
identity bob "$(bearer_of bob)"
call /openapi.json --output api.json
# These run flows or other code, or call other hosts.
exclude '*/run*' '*/build*' '*/webhook*' '*/responses*' '*/mcp*' '*/workflows*'
announce api.json
