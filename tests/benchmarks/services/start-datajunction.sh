#!/usr/bin/env bash
# Usage: start-datajunction.sh PORT EMPTY_DIR
# DataJunction, which keeps the definitions of metrics and dimensions.
# Needs on PATH: PostgreSQL, and pip install datajunction-server==0.0.272 uvicorn
#   'sqlalchemy[asyncio]<2.1' 'fastapi<0.130'
# alice and bob are ordinary users. Seeds a namespace and a tag.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
database="postgresql+psycopg://postgres@/postgres?host=$PWD/pg"
package=$(python3 -c 'import datajunction_server as it; print(it.__path__[0])')
start /openapi.json "WRITER_DB__URI=$database" "READER_DB__URI=$database" "DATABASE_URI=$database" \
  SECRET=test-only-012345 bash "$recipes/beside_databases.sh" bash -c "
  (cd '$package' && alembic upgrade head) &&
  exec uvicorn datajunction_server.api.main:app --no-access-log --host 127.0.0.1 --port $port"

bearer_of() {
  seed /basic/user/ -d "username=$1&email=$1@example.com&password=$password"
  seed /basic/login/ -c "$1.jar" -d "username=$1&password=$password"
  echo "Authorization: Bearer $(awk '$6 == "__dj" { print $7 }' "$1.jar")"
}
alice=$(bearer_of alice)
seed /namespaces/seeded/ -X POST -H "$alice"
seed /tags/ -H "$alice" --json '{"name": "seeded", "tag_type": "group"}'
identity alice "$alice"
identity bob "$(bearer_of bob)"
call /openapi.json --output api.json
# These log in or out, or call a Git host.
exclude '/basic/*' '/logout*' '*git*' '*/pull-request'
announce api.json
