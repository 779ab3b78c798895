#!/usr/bin/env bash
# Usage: start-flexmeasures.sh PORT EMPTY_DIR
# FlexMeasures, which keeps the assets and sensors of energy systems. Also uses PORT+1.
# Needs on PATH: PostgreSQL, Redis, and pip install flexmeasures==1.0.1 gunicorn six
# alice is an admin, bob an ordinary user of another account.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
cat >.flexmeasures.cfg <<END
SQLALCHEMY_DATABASE_URI = "postgresql://postgres@/postgres?host=$PWD/pg"
SECRET_KEY = "test-only"
SECURITY_TOTP_SECRETS = {"1": "test-only"}
SECURITY_TWO_FACTOR_LOGIN_VALIDITY = "1 weeks"
SECURITY_HASHING_SCHEMES = ["hex_md5"]
SECURITY_DEPRECATED_HASHING_SCHEMES = []
FLEXMEASURES_REDIS_URL = "127.0.0.1"
FLEXMEASURES_REDIS_PORT = $((port + 1))
FLEXMEASURES_FORCE_HTTPS = False
RATELIMIT_ENABLED = False
LOGGING_LEVEL = "WARNING"
END
cat >users.py <<END
from flexmeasures.app import create
from flexmeasures.data import db
from flexmeasures.data.scripts.data_gen import populate_initial_structure
from flexmeasures.data.services.users import create_user
with create().app_context():
    populate_initial_structure(db)
    for name, roles in (("alice", ["admin"]), ("bob", [])):
        create_user(password="$password", user_roles=roles, check_email_deliverability=False,
                    account_name=name, username=name, email=name + "@example.com")
    db.session.commit()
END
start /api/v3_0/health/ready "REDIS_PORT=$((port + 1))" bash "$recipes/beside_databases.sh" bash -c "
  flexmeasures db upgrade && python3 users.py &&
  exec gunicorn --bind 127.0.0.1:$port 'flexmeasures.app:create()'"

token_of() {
  echo "Authorization: $(call /api/requestAuthToken \
    --json "{\"email\": \"$1@example.com\", \"password\": \"$password\"}" | member auth_token)"
}
alice=$(token_of alice)
seed /api/v3_0/assets -H "$alice" --json '{"name": "Seeded", "account_id": 1, "generic_asset_type_id": 1}'
identity alice "$alice"
identity bob "$(token_of bob)"
call /ui/static/openapi-specs.json --output api.json
# These log in, send mail, or start a computation.
exclude '/api/requestAuthToken' '*/password-reset' '*/trigger'
announce api.json
