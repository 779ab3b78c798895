#!/usr/bin/env bash
# Usage: start-gns3.sh PORT EMPTY_DIR
# The controller of GNS3, which keeps projects of simulated networks, templates, users and roles.
# Needs on PATH: pip install gns3-server==3.0.6
# admin is the administrator, bob an ordinary user. Seeds a project.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123
cat >server.conf <<END
[Server]
host = 127.0.0.1
port = $port
secrets_dir = $PWD
projects_path = $PWD/projects
images_path = $PWD/images
[Controller]
jwt_secret_key = test-only-0123456789-0123456789-0123
default_admin_username = admin
default_admin_password = $password
END
start /v3/version gns3server --config "$PWD/server.conf"

header_of() {
  local login="{\"username\": \"$1\", \"password\": \"$password\"}"
  echo "Authorization: Bearer $(call /v3/access/users/authenticate --json "$login" | member access_token)"
}
admin=$(header_of admin)
seed /v3/access/users -H "$admin" --json "{\"username\": \"bob\", \"password\": \"$password\", \"email\": \"bob@example.com\"}"
seed /v3/projects -H "$admin" --json '{"name": "Seeded"}'
identity admin "$admin"
identity bob "$(header_of bob)"
call /openapi.json --output api.json
# These start programs on this host, or end the server.
exclude '/v3/computes*' '/v3/gns3vm*' '/v3/projects/{project_id}/nodes*' /v3/shutdown /v3/reload
announce api.json
