#!/usr/bin/env bash
# Usage: start-vault.sh PORT EMPTY_DIR
# Vault's development server, where a POST both creates and updates, and a list has only keys.
# Needs on PATH: conda-forge's vault 2.0.1
# alice is root, and bob has the default policy. Seeds two entities, two groups and a secret.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

start /v1/sys/health vault server -dev -dev-no-store-token -dev-root-token-id=alice-0123456789 \
  "-dev-listen-address=127.0.0.1:$port" -log-level=error
origin+=/v1

alice="X-Vault-Token: alice-0123456789"
post() { seed "/$1" -H "$alice" --json "$2"; }
post auth/token/create '{"id": "bob-0123456789", "policies": ["default"]}'
for name in one two; do
  post identity/entity "{\"name\": \"entity-$name\"}"
  post identity/group "{\"name\": \"group-$name\"}"
done
post secret/data/seeded '{"data": {"colour": "red"}}'

call /sys/internal/specs/openapi -H "$alice" --output api.json
identity alice "$alice"
identity bob "X-Vault-Token: bob-0123456789"
# These run the server itself, or its logins.
exclude '/sys/*' '/auth/*' '/identity/mfa/*'
announce api.json
