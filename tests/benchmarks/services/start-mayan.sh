#!/usr/bin/env bash
# Usage: start-mayan.sh PORT EMPTY_DIR
# Mayan EDMS, which keeps documents, with their types, cabinets and workflows.
# Needs on PATH: pip install mayan-edms==4.12.2 gunicorn, which needs libldap2-dev and libsasl2-dev
# alice is a superuser, bob an ordinary user. Seeds a tag.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

alice=$(printf 'a1%.0s' {1..20})
bob=$(printf 'b2%.0s' {1..20})
cat >users.py <<END
from django.contrib.auth import get_user_model
from rest_framework.authtoken.models import Token
users = get_user_model().objects
Token.objects.create(user=users.create_superuser("alice", "alice@example.com"), key="$alice")
Token.objects.create(user=users.create_user("bob", "bob@example.com"), key="$bob")
END
start /api/v4/ "MAYAN_MEDIA_ROOT=$PWD/media" DJANGO_SETTINGS_MODULE=mayan.settings.production \
  MAYAN_CELERY_TASK_ALWAYS_EAGER=True bash -c "
  mayan-edms.py common_initial_setup --no-dependencies && mayan-edms.py shell --command \"\$(<users.py)\" &&
  exec gunicorn --bind 127.0.0.1:$port --timeout 120 mayan.wsgi"
seed /api/v4/tags/ -H "Authorization: Token $alice" --json '{"label": "Seeded", "color": "#336699"}'
identity alice "Authorization: Token $alice"
identity bob "Authorization: Token $bob"
call '/api/swagger?format=json' --output api.json
# These log in, send mail, run other requests, or change the caller.
exclude '*/auth/*' '*/mailing*' '*/batch_requests/' '*/execute/' '*/users/current/*'
announce api.json
