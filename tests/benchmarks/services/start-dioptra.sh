#!/usr/bin/env bash
# Usage: start-dioptra.sh PORT EMPTY_DIR
# NIST's Dioptra, which keeps experiments, plugins and queues. It runs no job.
# Needs on PATH: pip install dioptra-platform==1.2.2 gunicorn
# alice and bob are ordinary users, in the one group that it has. Seeds a queue and a tag.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
start /health DIOPTRA_RESTAPI_ENV=prod DIOPTRA_SESSION_PROTECTION=none FLASK_APP=dioptra.restapi.app:create_app \
  "DIOPTRA_RESTAPI_DATABASE_URI=sqlite:///$PWD/dioptra.db" bash -c "
  dioptra-db upgrade &&
  exec gunicorn --bind 127.0.0.1:$port 'dioptra.restapi.app:create_app()'"

cookie_of() {
  seed /api/v1/users/ --json "{\"username\": \"$1\", \"email\": \"$1@example.com\",
    \"password\": \"$password\", \"confirmPassword\": \"$password\"}"
  seed /api/v1/auth/login -c "$1.jar" --json "{\"username\": \"$1\", \"password\": \"$password\"}"
  echo "Cookie: session=$(awk '$6 == "session" { print $7 }' "$1.jar")"
}
alice=$(cookie_of alice)
seed /api/v1/queues/ -H "$alice" --json '{"group": 1, "name": "Seeded"}'
seed /api/v1/tags/ -H "$alice" --json '{"group": 1, "name": "seeded"}'
identity alice "$alice"
identity bob "$(cookie_of bob)"
call /swagger.json --output api.json
# These log out, change a login, or fetch code.
# These log out, change a login, or fetch code.
exclude '/api/v1/auth/*' '/api/v1/users/current' '*/password' '*/resourceImport'
announce api.json
