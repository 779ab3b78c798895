#!/usr/bin/env bash
# Usage: start-zenml.sh PORT EMPTY_DIR
# ZenML's server, whose replies split a record into body, metadata and resources, and whose filters
# have operators in their values. Needs on PATH: pip install 'zenml[server]==0.98.0'
# alice is an administrator, bob an ordinary user. Seeds a project, two tags and two models.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
start /health ZENML_SERVER=true ZENML_SERVER_AUTO_ACTIVATE=true ZENML_ANALYTICS_OPT_IN=false \
  ZENML_DEFAULT_USER_NAME=alice ZENML_DEFAULT_USER_PASSWORD=$password "ZENML_CONFIG_PATH=$PWD/config" \
  uvicorn zenml.zen_server.zen_server_api:app --host 127.0.0.1 --port "$port" --no-access-log

login() { call /api/v1/login --data "username=$1&password=$password" | member access_token; }
alice="Authorization: Bearer $(login alice)"
post() { seed "/api/v1/$1" -H "$alice" --json "$2"; }
post users "{\"name\": \"bob\", \"password\": \"$password\", \"active\": true, \"is_admin\": false}"
bob="Authorization: Bearer $(login bob)"

post projects '{"name": "seeded", "description": "Seeded"}'
project=$(member id <reply.txt)
for name in one two; do
  post tags "{\"name\": \"tag-$name\", \"color\": \"red\"}"
  post models "{\"name\": \"model-$name\", \"project\": \"$project\", \"description\": \"Seeded\"}"
done

call /openapi.json --output api.json
identity alice "$alice"
identity bob "$bob"
# These call other hosts, or open whatever a URI names.
exclude '*/service_connectors*' '*/resources' '/api/v1/stack-deployment/*' '*/code_repositories*' \
  '*/email-opt-in' '*/visualize' '*/data' '*/code' '*/download-token' '*/logs*'
# These import code, or start and stop programs.
exclude '/api/v1/flavors*' '/api/v1/deployments*' '/api/v1/triggers*' '*/refresh' '*/stop'
# Its reply never ends.
exclude '*/events/stream'
announce api.json
