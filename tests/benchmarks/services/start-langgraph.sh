#!/usr/bin/env bash
# Usage: start-langgraph.sh PORT EMPTY_DIR
# LangGraph's development server, whose lists are searches by POST. It has no logins.
# Needs on PATH: pip install 'langgraph-cli[inmem]==0.4.40' langgraph-api==0.16.7
# Seeds a graph that calls no model, two assistants and two threads.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

cat >echo.py <<'END'
from langgraph.graph import START, StateGraph

graph = StateGraph(dict).add_node("echo", lambda state: state).add_edge(START, "echo").compile()
END
echo '{"dependencies": ["."], "graphs": {"echo": "./echo.py:graph"}}' >langgraph.json
start /ok LANGGRAPH_CLI_NO_ANALYTICS=1 LANGSMITH_TRACING=false \
  langgraph dev --no-browser --no-reload --host 127.0.0.1 --port "$port" --server-log-level ERROR

for name in one two; do
  seed /assistants --json "{\"graph_id\": \"echo\", \"name\": \"assistant-$name\"}"
  seed /threads --json "{\"metadata\": {\"topic\": \"$name\"}}"
done

call /openapi.json --output api.json
# These replies may never end.
exclude '*/stream*' '*/join' '*/wait'
announce api.json
