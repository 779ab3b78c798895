#!/usr/bin/env bash
# Usage: start-modoboa.sh PORT EMPTY_DIR
# Modoboa, which keeps the domains, mailboxes and aliases of a mail host. It sends no mail.
# Needs on PATH: Redis, and pip install modoboa==2.14.0 gunicorn, which needs librrd-dev
# alice is a super administrator, bob an administrator of domains. Also uses PORT+1.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

alice=$(printf 'a1%.0s' {1..20})
bob=$(printf 'b2%.0s' {1..20})
cat >users.py <<END
from modoboa.core.models import User
from rest_framework.authtoken.models import Token
for name, role, key in (("alice", "SuperAdmins", "$alice"), ("bob", "DomainAdmins", "$bob")):
    user = User.objects.create(username=name)
    user.role = role
    Token.objects.create(user=user, key=key)
END
cat >local.py <<END
from host.settings import *
REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] = dict.fromkeys(REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"])
SECURE_SSL_REDIRECT = False
END
start /api/schema-v2/ "PYTHONPATH=$PWD:$PWD/host" bash -c "
  trap 'kill \$(jobs -p)' EXIT
  redis-server --bind 127.0.0.1 --port $((port + 1)) --save '' &
  modoboa-admin.py deploy host --domain 127.0.0.1 --dburl default:sqlite:///$PWD/db.sqlite \
    --redisurl redis://127.0.0.1:$((port + 1))/0 && export DJANGO_SETTINGS_MODULE=local &&
  django-admin shell --command \"\$(<users.py)\" &&
  { gunicorn --bind 127.0.0.1:$port host.wsgi & wait \$!; }"
seed /api/v2/domains/ -H "Authorization: Token $alice" --json '{"name": "seeded.test"}'
identity alice "Authorization: Token $alice"
identity bob "Authorization: Token $bob"
call '/api/schema-v2/?format=json' --output api.json
# These change the caller's login or the whole server, or need a mail or calendar server.
exclude '*/account/*' '*/parameters/*' '*/fido/*' '*/webmail/*' '*calendar*' '*/address-books/*' '*/check_*'
announce api.json
