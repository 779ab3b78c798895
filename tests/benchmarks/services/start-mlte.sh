#!/usr/bin/env bash
# Usage: start-mlte.sh PORT EMPTY_DIR
# MLTE, which keeps the requirements and test results of models, in versions.
# Needs on PATH: pip install 'mlte[backend,rdbs]==2.7.0'
# alice is its admin, bob an ordinary user.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

start /api/healthz mlte backend --host 127.0.0.1 --port "$port" --store-uri "sqlite:///$PWD/mlte.db"

bearer_of() {
  echo "Authorization: Bearer $(call /api/token -d "grant_type=password&username=$1&password=$2" |
    member access_token)"
}
alice=$(bearer_of admin admin1234)
seed /api/user -H "$alice" --json '{"username": "bob", "password": "Test-pw-0123456789"}'
identity alice "$alice"
identity bob "$(bearer_of bob Test-pw-0123456789)"
call /api/openapi.json --output api.json
exclude /api/token
announce api.json
