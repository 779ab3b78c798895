#!/usr/bin/env bash
# Usage: start-chroma.sh PORT EMPTY_DIR
# Chroma, a vector database whose records are read and written by POSTs such as /get and /add.
# Needs on PATH: pip install chromadb==1.5.9
# No logins. Seeds a second database, and two collections of two records.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

start /api/v2/heartbeat ANONYMIZED_TELEMETRY=False \
  chroma run --path data --host 127.0.0.1 --port "$port"

databases=/api/v2/tenants/default_tenant/databases
collections=$databases/default_database/collections
seed $databases --json '{"name": "seeded"}'
for name in fruit tools; do
  id=$(call $collections --json "{\"name\": \"$name\", \"metadata\": {\"seeded\": true}}" | member id)
  seed "$collections/$id/add" --json '{"ids": ["one", "two"], "embeddings": [[1, 0], [0, 1]],
    "documents": ["First", "Second"], "metadatas": [{"rank": 1}, {"rank": 2}]}'
done

call /openapi.json --output api.json
# These run code on a collection.
exclude '*/functions/attach' '*/attached_functions/*'
announce api.json
