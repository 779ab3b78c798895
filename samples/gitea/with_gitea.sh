#!/usr/bin/env bash
# Usage: with_gitea.sh COMMAND...
# Installs Gitea from conda-forge, and runs the command with MR_* variables for it and two users.
set -euo pipefail
# shellcheck source=samples/real_service.sh
source "$(dirname "${BASH_SOURCE[0]}")/../real_service.sh"

if [[ ! -x $prefix/bin/gitea ]]; then
  command -v micromamba >/dev/null || unavailable "the relations on Gitea need micromamba on PATH"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge gitea=1.25.5
fi
(($# > 0)) || exit 0

home=$folder/home
mkdir "$home"
user=$(id -un)
unprivileged=()
if [[ $(id -u) == 0 ]]; then # Gitea refuses to run as root.
  user=nobody
  unprivileged=(setpriv --reuid=nobody "--regid=$(id -g nobody)" --clear-groups)
  chmod a+x "$folder"
  chown nobody "$home"
  "${unprivileged[@]}" test -x "$prefix/bin/gitea" ||
    unavailable "Gitea runs as nobody, who cannot reach $prefix; install it elsewhere"
fi

choose_port
{
  printf '%s\n' "RUN_USER = $user" "WORK_PATH = $home" \
    '[server]' 'HTTP_ADDR = 127.0.0.1' "HTTP_PORT = $port" "ROOT_URL = $origin/" \
    'DISABLE_SSH = true' 'OFFLINE_MODE = true' \
    '[database]' 'DB_TYPE = sqlite3' "PATH = $home/gitea.db" 'SQLITE_JOURNAL_MODE = WAL' \
    '[security]' 'INSTALL_LOCK = true' 'DISABLE_WEBHOOKS = true' \
    '[repository]' 'DISABLE_MIGRATIONS = true' \
    '[service]' 'DISABLE_REGISTRATION = true' \
    '[log]' 'LEVEL = Warn'
  # Nothing that calls another host.
  printf '[%s]\nENABLED = false\n' actions cron cron.update_checker federation mailer mirror
} | "${unprivileged[@]}" tee "$home/app.ini" >/dev/null

gitea=("${unprivileged[@]}" env -i -C "$home" "HOME=$home" "USER=$user"
  "PATH=$prefix/bin:/usr/bin:/bin" gitea --config "$home/app.ini" --work-path "$home")
"${gitea[@]}" migrate >/dev/null
for name in alice bob; do
  "${gitea[@]}" admin user create --username "$name" --email "$name@example.invalid" \
    --random-password --must-change-password=false >/dev/null
  token=$("${gitea[@]}" admin user generate-access-token --username "$name" --scopes all --raw)
  export "MR_TOKEN_${name^^}=${token##*$'\n'}"
done
start /api/v1/version "${gitea[@]}" web

MR_URL=$origin/api/v1 MR_SPEC=$origin/swagger.v1.json "$@"
