#!/usr/bin/env bash
# Usage: start-fides.sh PORT EMPTY_DIR
# Fides, which keeps a map of the personal data in a company's systems. Also uses PORT+1.
# Needs on PATH: PostgreSQL, Redis, and pip install ethyca-fides==2.78.2 'setuptools<80'
# alice is the root client. It has a taxonomy of its own.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

start /health "PGHOST=$PWD/pg" "REDIS_PORT=$((port + 1))" FIDES__USER__ANALYTICS_OPT_OUT=true \
  "FIDES__DATABASE__SQLALCHEMY_DATABASE_URI=postgresql://postgres@/postgres" \
  "FIDES__DATABASE__SYNC_DATABASE_URI=postgresql+psycopg2://postgres@/postgres" \
  "FIDES__DATABASE__ASYNC_DATABASE_URI=postgresql+asyncpg://postgres@/postgres" \
  FIDES__REDIS__HOST=127.0.0.1 "FIDES__REDIS__PORT=$((port + 1))" FIDES__REDIS__PASSWORD= \
  FIDES__SECURITY__APP_ENCRYPTION_KEY=test-only-0123456789-0123456789x FIDES__LOGGING__LEVEL=WARNING \
  FIDES__SECURITY__OAUTH_ROOT_CLIENT_ID=root FIDES__SECURITY__OAUTH_ROOT_CLIENT_SECRET=test-only \
  FIDES__SECURITY__REQUEST_RATE_LIMIT=100000/minute FIDES__SECURITY__ENV=prod \
  bash "$recipes/beside_databases.sh" uvicorn fides.api.main:app --no-access-log --host 127.0.0.1 --port "$port"
identity alice "Authorization: Bearer $(call /api/v1/oauth/token -d 'client_id=root&client_secret=test-only' |
  member access_token)"
call /openapi.json --output api.json
# These log in or out, call out, or change the whole server.
exclude '*/oauth/*' '*/login' '*/logout' '*/admin/*' '/api/v1/config' '*/registration' '*/messaging/*' \
  '*/storage/*' '*/generate' '*/validate' '*webhook*'
announce api.json
