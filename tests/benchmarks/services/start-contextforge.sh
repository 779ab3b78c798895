#!/usr/bin/env bash
# Usage: start-contextforge.sh PORT EMPTY_DIR
# ContextForge, a registry of tools and prompts, whose records belong to teams and whose creates wrap
# the record in a named member. Needs on PATH: pip install mcp-contextforge-gateway==1.0.7.post20260921
# alice is an administrator, bob an ordinary user. Seeds a team, two prompts and two resources.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password='Tq7!vXw3-Lm9zRk2-Hd5pYc8'
secret() { python3 -c 'import secrets; print(secrets.token_urlsafe(48))'; }
start /health "JWT_SECRET_KEY=$(secret)" "AUTH_ENCRYPTION_SECRET=$(secret)" \
  PLATFORM_ADMIN_EMAIL=alice@example.com "PLATFORM_ADMIN_PASSWORD=$password" \
  "BASIC_AUTH_PASSWORD=$password" "DEFAULT_USER_PASSWORD=$password" TOKEN_EXPIRY=1440 \
  PASSWORD_CHANGE_ENFORCEMENT_ENABLED=false RATE_LIMITING_ENABLED=false LOG_LEVEL=ERROR \
  "DATABASE_URL=sqlite:///$PWD/data.db" \
  uvicorn mcpgateway.main:app --host 127.0.0.1 --port "$port" --no-access-log

login() {
  call /auth/email/login --json "{\"email\": \"$1@example.com\", \"password\": \"$password\"}" |
    member access_token
}
alice="Authorization: Bearer $(login alice)"
post() { seed "$1" -H "$alice" --json "$2"; }
post /auth/email/admin/users "{\"email\": \"bob@example.com\", \"password\": \"$password\"}"
bob="Authorization: Bearer $(login bob)"

post /teams/ '{"name": "Seeded", "description": "Seeded"}'
for name in one two; do
  post /prompts "{\"prompt\": {\"name\": \"prompt-$name\", \"template\": \"Seeded\"}}"
  post /resources "{\"resource\": {\"uri\": \"seed://$name\", \"name\": \"$name\", \"content\": \"Seeded\"}}"
done

call /openapi.json -H "$alice" --output api.json
identity alice "$alice"
identity bob "$bob"
# These call other hosts or models, and the gateway's own parts use the last.
exclude '/v1/gateways*' '/v1/a2a*' '/v1/llmchat/*' '*/llm/*' '/v1/chat/*' '/oauth/*' '/v1/catalog' \
  '/v1/mcp-servers/*' '*-from-openapi' '/_internal/*'
# These replies never end.
exclude '*/sse' '*/subscribe' '/v1/roots/changes'
announce api.json
