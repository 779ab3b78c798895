#!/usr/bin/env bash
# Usage: start-faraday.sh PORT EMPTY_DIR
# Faraday, which keeps the hosts and findings of security audits, in workspaces.
# Needs on PATH: PostgreSQL, and pip install faradaysec==5.25.2
# alice is an admin; this edition has only one user. Seeds a workspace with a host.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
mkdir -p .faraday/config .faraday/storage
cat >.faraday/config/server.ini <<END
[faraday_server]
port = $port
bind_address = 127.0.0.1
secret_key = test-only-0123456789-0123456789-01
agent_registration_secret = TESTONLYTESTONLY
celery_enabled = false
[database]
connection_string = postgresql+psycopg2://postgres@/postgres?host=$PWD/pg
[storage]
path = $PWD/.faraday/storage
END
start /_api/config "FARADAY_HOME=$PWD" bash "$recipes/beside_databases.sh" bash -c "
  faraday-manage create-tables &&
  faraday-manage create-superuser --username alice --email alice@example.com --password $password &&
  exec faraday-server --no-setup"

seed /_api/login -c cookies --json "{\"email\": \"alice\", \"password\": \"$password\"}"
alice="Authorization: Token $(call /_api/v3/token -b cookies | tr -d '"')"
seed /_api/v3/ws -H "$alice" --json '{"name": "seeded"}'
seed /_api/v3/ws/seeded/hosts -H "$alice" --json '{"ip": "host.test", "description": "Seeded"}'
identity alice "$alice"
call /_api/v3/swagger -H "$alice" --output api.json
# These run tools, or change the whole server.
exclude '*/run' '*/agent*' '*/settings/*' '*/upload_report'
announce api.json
