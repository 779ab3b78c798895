#!/usr/bin/env bash
# Usage: with_NAME.sh bash announce.sh
# Prints a recipe's KEY=VALUE lines for the service that a script of samples/ has started. That
# service ends with this command, which therefore waits for a signal.
set -euo pipefail

flags=
for variable in "${!MR_TOKEN_@}"; do
  name=${variable#MR_TOKEN_}
  flags+=",\"--identity\",\"${name,,}=Authorization: ${MR_SCHEME:-Bearer} ${!variable}\""
done
printf '%s\n' "BASE_URL=$MR_URL" "SPEC=$MR_SPEC" "FLAGS=[${flags#,}]" "PID=$$"
exec sleep infinity
