#!/usr/bin/env bash
# Usage: start-lnbits.sh PORT EMPTY_DIR
# LNbits, which keeps wallets, on a funding source that only pretends to pay.
# Needs on PATH: pip install lnbits==1.6.2 'bitstring<4.4'
# alice is an administrator, bob an ordinary user. Each has a wallet, whose key is sent too.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
# It looks for its pages in the working folder.
ln -s "$(python -c 'import importlib.util as u; print(u.find_spec("lnbits").submodule_search_locations[0])')" lnbits
start /first_install LNBITS_BACKEND_WALLET_CLASS=FakeWallet "LNBITS_DATA_FOLDER=$PWD/data" \
  "LNBITS_EXTENSIONS_PATH=$PWD/data" LNBITS_ADMIN_UI=true LNBITS_RATE_LIMIT_NO=100000 \
  uvicorn lnbits.__main__:app --no-access-log --loop asyncio --host 127.0.0.1 --port "$port"

# log_in NAME CURL_OPTION... for a call that makes the account
log_in() {
  local bearer body="{\"username\": \"$1\", \"password\": \"$password\", \"password_repeat\": \"$password\"}"
  bearer="Authorization: Bearer $(call "${@:2}" --json "$body" | member access_token)"
  identity "$1" "$bearer"
  identity "$1" "X-API-KEY: $(call /api/v1/wallet -H "$bearer" --json '{"name": "Seeded"}' | member adminkey)"
}
log_in alice /api/v1/auth/first_install -X PUT
log_in bob /api/v1/auth/register

call /openapi.json --output api.json
# These call other hosts, install code, or run the server itself.
exclude '*/extension*' '*lnurl*' '*/node/*' '*/rate/*' '*/conversion' '*/fiat/*' '*/callback/*' \
  '*/webpush*' '/admin/*'
announce api.json
