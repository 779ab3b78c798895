#!/usr/bin/env bash
# Usage: start-galaxy.sh PORT EMPTY_DIR
# Galaxy, which keeps the histories, libraries and workflows of scientific analyses.
# Needs on PATH: pip install galaxy-web-apps==26.1.2
# alice is an admin, bob an ordinary user. Seeds a history and a library.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
cat >galaxy.yml <<END
galaxy:
  data_dir: $PWD/data
  managed_config_dir: $PWD/data
  bootstrap_admin_api_key: test-only
  admin_users: alice@example.com
  conda_auto_init: false
  static_enabled: false
  enable_quotas: true
  log_level: WARNING
END
start /api/version galaxy-web --config galaxy.yml --bind "127.0.0.1:$port"

key_of() {
  local id
  id=$(call /api/users -H 'x-api-key: test-only' \
    --json "{\"username\": \"$1\", \"email\": \"$1@example.com\", \"password\": \"$password\"}" | member id)
  echo "x-api-key: $(call "/api/users/$id/api_key" -X POST -H 'x-api-key: test-only' | tr -d '"')"
}
alice=$(key_of alice)
seed /api/histories -H "$alice" -d name=Seeded
seed /api/libraries -H "$alice" --json '{"name": "Seeded"}'
identity alice "$alice"
identity bob "$(key_of bob)"
call /openapi.json --output api.json
# These run tools or models, call out, reload the server, or replace a login.
exclude '/api/ai/*' '/api/chat*' '/api/plugins/*' '/api/tools/*' '/api/jobs*' '/api/job_lock' '/ga4gh/*' \
  '/api/configuration*' '/api/remote_files*' '/api/tool_data*' '/api/display_applications*' '*/api_key*'
announce api.json
