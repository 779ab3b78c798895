#!/usr/bin/env bash
# Usage: start-hindsight.sh PORT EMPTY_DIR
# Hindsight, which keeps the memories of agents in banks. It has no logins, and no model here.
# Needs on PATH: PostgreSQL with pgvector, and pip install hindsight-api-slim==1.2.0
# Seeds a bank.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

start /health "PGHOST=$PWD/pg" HINDSIGHT_API_DATABASE_URL=postgresql://postgres@/postgres \
  HINDSIGHT_API_LLM_PROVIDER=none HINDSIGHT_API_RERANKER_PROVIDER=rrf HINDSIGHT_API_LOG_LEVEL=warning \
  HINDSIGHT_API_EMBEDDINGS_PROVIDER=openai HINDSIGHT_API_EMBEDDINGS_OPENAI_API_KEY=none \
  "HINDSIGHT_API_EMBEDDINGS_OPENAI_BASE_URL=$origin/none" \
  bash "$recipes/beside_databases.sh" hindsight-api --host 127.0.0.1 --port "$port"
seed /v1/default/banks/seeded -X PUT --json '{"name": "Seeded"}'
call /openapi.json --output api.json
# These need a model, or call out.
exclude '*/reflect' '*/recall' '*/dry-run-*' '*/health/llm' '*/webhooks*'
announce api.json
