#!/usr/bin/env bash
# Usage: start-nautobot.sh PORT EMPTY_DIR
# Nautobot, an inventory of networks, on Django REST framework.
# Needs on PATH: PostgreSQL, Redis, and pip install nautobot==3.3.0
# alice is a superuser, and bob may only view. Its migrations take minutes, so SERVICE_PREFIX keeps
# their result.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

cat >nautobot_config.py <<END
from nautobot.core.settings import *
SECRET_KEY = "test-only"
ALLOWED_HOSTS = ["127.0.0.1"]
INSTALLATION_METRICS_ENABLED = False
DATABASES["default"].update(NAME="postgres", USER="postgres", HOST="$PWD/pg", CONN_MAX_AGE=None)
CACHES["default"]["LOCATION"] = "unix://$PWD/redis.sock?db=1"
CELERY_BROKER_URL = "redis+socket://$PWD/redis.sock"
END
alice=$(printf 'a1%.0s' {1..20})
bob=$(printf 'b2%.0s' {1..20})
cat >users.py <<END
from django.contrib.contenttypes.models import ContentType
from nautobot.users.models import ObjectPermission, Token, User
Token.objects.create(user=User.objects.create_superuser("alice"), key="$alice")
bob = User.objects.create_user("bob")
Token.objects.create(user=bob, key="$bob")
viewing = ObjectPermission.objects.create(name="View", actions=["view"])
viewing.object_types.set(ContentType.objects.filter(app_label__in=["circuits", "dcim", "ipam", "tenancy"]))
viewing.users.add(bob)
END
dump=${SERVICE_PREFIX:-$PWD}/migrated.sql
cat >serve.sh <<END
set -e
if [[ -f "$dump" ]]; then
  psql --quiet --file "$dump" >/dev/null
else
  nautobot-server migrate
  pg_dump >migrated.part && mv migrated.part "$dump"
fi
nautobot-server shell --command "\$(<users.py)"
exec nautobot-server start --master --http-socket 127.0.0.1:$port --threads 2 --die-on-term --disable-logging
END
seconds_to_start=1200
start /login/ "NAUTOBOT_ROOT=$PWD" "PGHOST=$PWD/pg" PGUSER=postgres \
  bash "$recipes/beside_databases.sh" bash serve.sh

identity alice "Authorization: Token $alice"
identity bob "Authorization: Token $bob"
as_alice=(-H "Authorization: Token $alice")
seed /api/tenancy/tenants/ "${as_alice[@]}" --json '{"name": "Seeded", "description": "Old"}'
seed /api/dcim/manufacturers/ "${as_alice[@]}" --json '{"name": "Seeded"}'
call /api/swagger.json "${as_alice[@]}" --max-time 600 --output api.json
# These run code, or call other hosts.
exclude '*job*' '*/git-repositories*' '*/webhooks*' '*/external-integrations*' '*/secrets*' '*napalm*'
origin+=/api
announce api.json
