#!/usr/bin/env bash
# Usage: start-agno.sh PORT EMPTY_DIR
# Agno's AgentOS, which keeps the sessions, memories and schedules of agents. It has no agent.
# Needs on PATH: pip install 'agno[os,sqlite]==3.1.10'
# alice and bob are ordinary users, whose data is kept apart.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

key=test-only-0123456789-0123456789-01
cat >site_app.py <<END
from agno.db.sqlite import SqliteDb
from agno.os import AgentOS
from agno.os.authz import Authorization
access = Authorization(verification_keys=["$key"], algorithm="HS256")
app = AgentOS(db=SqliteDb(db_file="agno.db"), authorization=access, user_isolation=True, telemetry=False).get_app()
END
start /health AGNO_TELEMETRY=false uvicorn site_app:app --no-access-log --host 127.0.0.1 --port "$port"

for name in alice bob; do
  bearer="Authorization: Bearer $(python - "$name" "$key" <<'END'
import sys, jwt
from agno.os.scopes import get_default_scope_mappings
scopes = {scope for needed in get_default_scope_mappings().values() for scope in needed}
print(jwt.encode({"sub": sys.argv[1], "scopes": sorted(scopes - {"agent_os:admin"})}, sys.argv[2]))
END
  )"
  identity "$name" "$bearer"
  seed /memories -H "$bearer" --json '{"memory": "Seeded", "topics": ["old"]}'
done
call /openapi.json -H "$bearer" --output api.json
# These call a model, or change the database's form.
exclude '/optimize-memories' '/databases/*' '*/trigger'
announce api.json
