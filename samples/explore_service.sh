#!/usr/bin/env bash
# Usage: with_NAME.sh bash explore_service.sh GTEST_MR [FLAG...]
# Explores the service that such a script has started, as each of its users.
set -euo pipefail

users=()
for variable in "${!MR_TOKEN_@}"; do
  name=${variable#MR_TOKEN_}
  users+=(--identity "${name,,}=Authorization: ${MR_SCHEME:-Bearer} ${!variable}")
done
state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
"$1" explore "$MR_SPEC" --url "$MR_URL" --allow-writes --state "$state" "${users[@]}" "${@:2}"
