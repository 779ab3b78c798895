#!/usr/bin/env bash
# Usage: explore_shop.sh BUILD_DIR FAULT [FLAG...]
# Starts the shop with that fault, or with none for "", and explores it as alice and bob.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")

coproc SHOP { exec "$1/samples/shop/shop" --stop-at-eof ${2:+"--fault=$2"}; }
read -r url <&"${SHOP[0]}" || exit 2
MR_URL=$url MR_SPEC=$here/openapi.yaml MR_TOKEN_ALICE=alice-token MR_TOKEN_BOB=bob-token \
  bash "$here/../explore_service.sh" "$1/bin/gtest-mr" "${@:3}"
