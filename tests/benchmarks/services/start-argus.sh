#!/usr/bin/env bash
# Usage: start-argus.sh PORT EMPTY_DIR
# Argus, which gathers incidents, with filters and time slots for notifications. It sends none.
# Needs on PATH: PostgreSQL, and pip install argus-server==2.10.2 gunicorn
# alice is a superuser, bob an ordinary user. Seeds three incidents.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

cat >local.py <<END
from argus.site.settings.base import *
SECRET_KEY = "test-only"
ALLOWED_HOSTS = ["127.0.0.1"]
STATIC_ROOT = "$PWD/static"
MEDIA_PLUGINS = ["argus.notificationprofile.media.email.EmailNotification"]
DATABASES["default"]["CONN_MAX_AGE"] = None
END
alice=$(printf 'a1%.0s' {1..20})
bob=$(printf 'b2%.0s' {1..20})
cat >users.py <<END
from django.contrib.auth import get_user_model
from rest_framework.authtoken.models import Token
users = get_user_model().objects
Token.objects.create(user=users.create_superuser("alice", "alice@example.com"), key="$alice")
Token.objects.create(user=users.create_user("bob", "bob@example.com"), key="$bob")
END
start /api/schema/ "PYTHONPATH=$PWD" DJANGO_SETTINGS_MODULE=local "PGHOST=$PWD/pg" "ARGUS_PYPI_URL=$origin/none" \
  DATABASE_URL=postgresql://postgres@/postgres bash "$recipes/beside_databases.sh" bash -c "
  django-admin migrate && django-admin initial_setup && django-admin shell --command \"\$(<users.py)\" &&
  for _ in 1 2 3; do django-admin create_fake_incident; done &&
  exec gunicorn --bind 127.0.0.1:$port argus.site.wsgi"
identity alice "Authorization: Token $alice"
identity bob "Authorization: Token $bob"
call '/api/schema/?format=json' --output api.json
announce api.json
