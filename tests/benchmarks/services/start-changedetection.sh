#!/usr/bin/env bash
# Usage: start-changedetection.sh PORT EMPTY_DIR
# changedetection.io, which keeps watches on web pages, with tags. It fetches no page.
# Needs on PATH: pip install changedetection.io==0.55.8
# It has one API key, and two watches of its own.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

mkdir data
start / DISABLE_VERSION_CHECK=true ALLOW_IANA_RESTRICTED_ADDRESSES=true FETCH_WORKERS=1 \
  changedetection.io -d data -h 127.0.0.1 -p "$port" -l ERROR
key=$(sed -n 's/.*"api_access_token": *"\([0-9a-f]*\)".*/\1/p' data/changedetection.json)
identity alice "x-api-key: $key"
origin+=/api/v1
call /full-spec --output api.yaml
# These add many watches at once, or set where the whole server sends its alerts.
exclude '/import' '/notifications'
announce api.yaml
