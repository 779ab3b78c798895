#!/usr/bin/env bash
# Usage: with_kinto.sh COMMAND...
# Installs Kinto from PyPI, and runs the command with MR_* variables for it and two users.
set -euo pipefail
# shellcheck source=samples/real_service.sh
source "$(dirname "${BASH_SOURCE[0]}")/../real_service.sh"

if [[ ! -x $prefix/bin/kinto ]]; then
  python3 -m venv "$prefix" || unavailable "Kinto needs Python's venv module"
  "$prefix/bin/pip" install --quiet --disable-pip-version-check --no-compile 'kinto==26.5.0' ||
    unavailable "pip could not install Kinto"
fi
(($# > 0)) || exit 0

choose_port
# Any name and password make a user. All is kept in memory.
cat >"$folder/kinto.ini" <<END
[server:main]
use = egg:waitress#main
host = 127.0.0.1
port = $port

[app:main]
use = egg:kinto
kinto.storage_backend = kinto.core.storage.memory
kinto.cache_backend = kinto.core.cache.memory
kinto.permission_backend = kinto.core.permission.memory
kinto.userid_hmac_secret = only-for-this-sample
kinto.bucket_create_principals = system.Authenticated
multiauth.policies = basicauth
END
echo '{"version": "26.5.0"}' >"$folder/version.json" # or /__version__ answers 500
start /v1/ env -C "$folder" "$prefix/bin/pserve" kinto.ini

MR_TOKEN_ALICE=$(printf alice:first-password | base64) \
  MR_TOKEN_BOB=$(printf bob:second-password | base64) MR_SCHEME=Basic \
  MR_URL=$origin/v1 MR_SPEC=$origin/v1/__api__ "$@"
