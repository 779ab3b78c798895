#!/usr/bin/env bash
# Usage: start-caluma.sh PORT EMPTY_DIR
# Caluma, forms and workflows over GraphQL, with a PostgreSQL of its own on a Unix socket.
# With no arguments it installs both in SERVICE_PREFIX, whose bin must then be on PATH.
# No logins. Seeds two forms and a document.
set -euo pipefail
if (($# == 0)); then
  micromamba create --quiet --yes --prefix "$SERVICE_PREFIX" --override-channels -c conda-forge \
    python=3.12 pip postgresql=15
  exec "$SERVICE_PREFIX/bin/pip" install --quiet --no-compile caluma==12.7.2
fi
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

# A new connection for each request would take half of the time.
cat >kept.py <<END
from caluma.settings.django import *
DATABASES["default"]["CONN_MAX_AGE"] = None
END
start '/graphql?query=%7B__typename%7D' "PYTHONPATH=$PWD" DJANGO_SETTINGS_MODULE=kept \
  ENV=development DEBUG=false ALLOWED_HOSTS=127.0.0.1 "DATABASE_HOST=$PWD/pg" \
  DATABASE_NAME=postgres DATABASE_USER=postgres "MINIO_STORAGE_ENDPOINT=127.0.0.1:$port" \
  bash "$recipes/beside_databases.sh" \
  bash -c "django-admin migrate && exec gunicorn -b 127.0.0.1:$port --threads 4 caluma.wsgi"

mutate() {
  seed /graphql --json "{\"query\": \"mutation { $1 { clientMutationId } }\"}"
  ! grep -q errors reply.txt || fail "Caluma refused a seed: $(<reply.txt)"
}
mutate 'saveForm(input: {slug: \"intake\", name: \"Intake\", isPublished: true})'
mutate 'saveForm(input: {slug: \"survey\", name: \"Survey\", description: \"Yearly\"})'
mutate 'saveDocument(input: {form: \"intake\"})'

python - "$origin/graphql" >schema.json <<END
import graphql, requests, sys
print(requests.post(sys.argv[1], json={"query": graphql.get_introspection_query()}).text)
END
flags+=(--protocol graphql)
origin+=/graphql
announce schema.json
