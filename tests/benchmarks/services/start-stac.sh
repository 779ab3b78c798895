#!/usr/bin/env bash
# Usage: start-stac.sh PORT EMPTY_DIR
# stac-fastapi, a catalogue of satellite images in collections. It has no logins.
# Needs on PATH: PostgreSQL with PostGIS, and pip install 'stac-fastapi-pgstac[server]==7.2.0' 'pypgstac[psycopg]'
# Seeds a collection.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

start /conformance "PGHOST=$PWD/pg" PGPORT=5432 PGUSER=postgres PGPASSWORD=none PGDATABASE=postgres \
  ENABLE_TRANSACTIONS_EXTENSIONS=true bash "$recipes/beside_databases.sh" bash -c "
  pypgstac migrate &&
  PGHOST=${PWD//\//%2F}%2Fpg exec uvicorn stac_fastapi.pgstac.app:create_app --factory --no-access-log --host 127.0.0.1 --port $port"
seed /collections --json '{"id": "seeded", "type": "Collection", "stac_version": "1.0.0",
  "description": "Seeded", "license": "MIT", "links": [],
  "extent": {"spatial": {"bbox": [[-180, -90, 180, 90]]}, "temporal": {"interval": [[null, null]]}}}'
call /api --output api.json
announce api.json
