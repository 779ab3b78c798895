#!/usr/bin/env bash
# Usage: start-tiled.sh PORT EMPTY_DIR
# Tiled, a tree of scientific data, in the manner of JSON:API.
# Needs on PATH: pip install 'tiled[server]==0.2.20'
# One key. Seeds two containers, one of which holds two more.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

key=testkeyalice0123456789
alice="Authorization: Apikey $key"
mkdir data
start /healthz tiled serve catalog "$PWD/catalog.db" --init --write "$PWD/data" --api-key $key \
  --host 127.0.0.1 --port "$port"

# container PARENT NAME COLOUR
container() {
  seed "/api/v1/metadata/$1" -H "$alice" --json "{\"id\": \"$2\", \"structure_family\": \"container\",
    \"metadata\": {\"colour\": \"$3\"}, \"specs\": [], \"data_sources\": []}"
}
container '' samples red
container '' results green
container samples one blue
container samples two red

call /openapi.json -H "$alice" --output api.json
identity alice "$alice"
# These open whatever a URI names.
exclude '/api/v1/register/*' '/api/v1/data_source/*'
announce api.json
