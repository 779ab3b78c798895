#!/usr/bin/env bash
# Usage: with_alertmanager.sh COMMAND...
# Unpacks Debian's Alertmanager, and runs the command with MR_* variables for it. Installing the
# package instead would start a system service on every interface.
# The OpenAPI document is the file that ALERTMANAGER_SPEC names (api/v2/openapi.yaml of
# Alertmanager's source), or else specs/alertmanager.yaml in GTEST_MR_SHARED or ../shared.
set -euo pipefail
# shellcheck source=samples/real_service.sh
source "$(dirname "${BASH_SOURCE[0]}")/../real_service.sh"

shared=${GTEST_MR_SHARED:-$(dirname "${BASH_SOURCE[0]}")/../../../shared}
spec=${ALERTMANAGER_SPEC:-$shared/specs/alertmanager.yaml}
if [[ ! -f $spec ]]; then
  [[ -z ${ALERTMANAGER_SPEC:-} ]] || fail "ALERTMANAGER_SPEC: there is no file $spec"
  unavailable "there is no $spec; set ALERTMANAGER_SPEC to Alertmanager's api/v2/openapi.yaml"
fi

download() { (cd "$folder" && apt-get -qq "$@" download prometheus-alertmanager); }

mkdir -p "$prefix"
program=$(command -v prometheus-alertmanager || echo "$prefix/usr/bin/prometheus-alertmanager")
if [[ ! -x $program ]]; then
  command -v apt-get >/dev/null ||
    unavailable "the relations on Alertmanager need apt-get or prometheus-alertmanager on PATH"
  if ! download 2>/dev/null; then # The system's package lists are missing or old.
    own_lists=(-o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder/cache")
    mkdir -p "$folder/lists/partial" "$folder/cache"
    apt-get -qq "${own_lists[@]}" update || true
    download "${own_lists[@]}" || unavailable "apt-get could not download prometheus-alertmanager"
  fi
  dpkg-deb --extract "$folder"/prometheus-alertmanager_*.deb "$prefix"
  # The path of its templates is compiled in. A relative one of the same length relocates it.
  LC_ALL=C sed -i 's|/usr/share/prometheus/alert|usr//share/prometheus/alert|g' "$program"
fi
(($# > 0)) || exit 0

# The receiver has no integration and the cluster no address, so it calls no other host.
echo '{"route": {"receiver": "nobody"}, "receivers": [{"name": "nobody"}]}' >"$folder/config.yml"
choose_port
start /api/v2/status env -C "$prefix" "$program" \
  "--config.file=$folder/config.yml" "--storage.path=$folder/data" \
  "--web.listen-address=127.0.0.1:$port" "--web.external-url=$origin" --cluster.listen-address=

MR_URL=$origin/api/v2 MR_SPEC=$spec "$@"
