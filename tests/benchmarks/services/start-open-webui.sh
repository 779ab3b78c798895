#!/usr/bin/env bash
# Usage: start-open-webui.sh PORT EMPTY_DIR
# Open WebUI, which keeps chats, notes and prompts, with paths such as /create and /{id}/update.
# Needs on PATH: pip install open-webui==0.12.4
# alice is an administrator, bob an ordinary user. No model is connected.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
start /health FROM_INIT_PY=true ENV=dev "DATA_DIR=$PWD" "STATIC_DIR=$PWD/static" OFFLINE_MODE=true \
  WEBUI_SECRET_KEY=test-only-0123456789-0123456789-01 ENABLE_OLLAMA_API=false ENABLE_OPENAI_API=false \
  RAG_EMBEDDING_ENGINE=openai "RAG_OPENAI_API_BASE_URL=$origin/none" \
  uvicorn open_webui.main:app --no-access-log --host 127.0.0.1 --port "$port"

# account NAME PATH CURL_OPTION... prints the header of a new user.
account() {
  local body="{\"name\": \"$1\", \"email\": \"$1@example.com\", \"password\": \"$password\", \"role\": \"user\"}"
  echo "Authorization: Bearer $(call "${@:2}" --json "$body" | member token)"
}
alice=$(account alice /api/v1/auths/signup)
identity alice "$alice"
identity bob "$(account bob /api/v1/auths/add -H "$alice")"
seed /api/v1/chats/new -H "$alice" --json '{"chat": {"title": "Seeded"}}'
call /openapi.json --output api.json
# These run code, call models and other hosts, or change the server's settings.
exclude '/ollama/*' '/openai/*' '/oauth/*' '*/auths/*' '*/config*' '*/retrieval/*' '*/images/*' '*/audio/*' \
  '*/pipelines/*' '*/tasks/*' '*/functions/*' '*/tools/*' '*/utils/*' '*/terminals*' '*completions' '*/permissions*'
announce api.json
