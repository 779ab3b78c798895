#!/usr/bin/env bash
# Usage: start-pulp.sh PORT EMPTY_DIR
# Pulp, which keeps repositories of files. Records go by their paths, and most writes are jobs.
# Needs on PATH: PostgreSQL, and pip install pulpcore==3.123.1
# alice is a superuser, bob an ordinary user. Seeds a repository.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
printf 'A%.0s' {1..43} >fields.key
echo '=' >>fields.key
mkdir -p media tmp
cat >settings.py <<END
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "postgres",
                         "USER": "postgres", "HOST": "$PWD/pg", "CONN_MAX_AGE": None}}
SECRET_KEY = "test-only"
DB_ENCRYPTION_KEY = "$PWD/fields.key"
DEPLOY_ROOT = "$PWD"
MEDIA_ROOT = "$PWD/media"
STATIC_ROOT = "$PWD/static"
WORKING_DIRECTORY = FILE_UPLOAD_TEMP_DIR = "$PWD/tmp"
ANALYTICS = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
END
cat >users.py <<END
from django.contrib.auth import get_user_model
get_user_model().objects.create_superuser("alice", password="$password")
get_user_model().objects.create_user("bob", password="$password")
END
start /pulp/api/v3/status/ "PULP_SETTINGS=$PWD/settings.py" bash "$recipes/beside_databases.sh" bash -c "
  pulpcore-manager migrate && pulpcore-manager shell --command \"\$(<users.py)\" &&
  { pulpcore-worker & exec pulpcore-api --bind 127.0.0.1:$port; }"

basic_of() { echo "Authorization: Basic $(printf %s "$1:$password" | base64)"; }
seed /pulp/api/v3/repositories/file/file/ -H "$(basic_of alice)" --json '{"name": "seeded"}'
identity alice "$(basic_of alice)"
identity bob "$(basic_of bob)"
call /pulp/api/v3/docs/api.json --output api.json
# These log in, call out, or work on the whole server.
exclude '*/login/' '*/upstream-pulps/' '*repair*' '*/orphans/*' '*/domains/*' '*/exporters/*' '*/importers/*'
announce api.json
