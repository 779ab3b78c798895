#!/usr/bin/env bash
# Usage: beside_databases.sh COMMAND...
# Runs the command beside a new PostgreSQL, and a Redis if the first folder of PATH has one. They
# listen on Unix sockets in the working folder, pg/ and redis.sock, and end with the script.
# For a client that knows no Unix sockets, Redis also listens on loopback at REDIS_PORT.
set -euo pipefail

# PostgreSQL refuses to run as root.
as_user=()
((EUID != 0)) || as_user=(unshare --map-user=1000 --map-group=1000)
"${as_user[@]}" initdb -D pg -U postgres -A trust -E UTF8 --locale=C.UTF-8 --no-sync
"${as_user[@]}" postgres -D pg -k "$PWD/pg" -c listen_addresses= -c fsync=off -c jit=off &
database=$!
trap 'kill -INT "$database"; kill ${cache:-} ${service:-}; wait' EXIT
if [[ -x ${PATH%%:*}/redis-server ]]; then
  redis-server --bind 127.0.0.1 --port "${REDIS_PORT:-0}" --unixsocket "$PWD/redis.sock" --save '' &
  cache=$!
fi
until pg_isready -q -h "$PWD/pg"; do
  kill -0 "$database"
  sleep 0.1
done
"$@" &
service=$!
wait "$service"
