# shellcheck shell=bash
# What the scripts that run a real service share. The service lives in a temporary folder, listens
# on a free port of 127.0.0.1, and ends with the script. It is installed there too, unless
# SERVICE_PREFIX names a folder that keeps it. Given no command, the script of an API only
# installs it, so that it can then start where there is no network.

fail() {
  echo "$1" >&2
  exit 1
}

# Skips the test, but never in CI.
unavailable() {
  [[ -z ${CI:-} ]] || fail "$1"
  echo "Skipped: $1"
  exit 77
}

for tool in curl python3; do
  command -v "$tool" >/dev/null || unavailable "this needs $tool on PATH"
done

# The relations write, so no setting of the caller's may point them elsewhere.
unset MR_IDENTITY MR_HEADER "${!MR_TOKEN_@}"

folder=$(mktemp -d)
# shellcheck disable=SC2034 # The scripts use it.
prefix=${SERVICE_PREFIX:-$folder/prefix}
server=

stop() {
  if [[ -n $server ]]; then
    kill -KILL "$server" 2>/dev/null || true
    wait "$server" 2>/dev/null || true
  fi
  rm -rf "$folder"
}
trap stop EXIT
trap 'exit 1' INT TERM HUP

choose_port() {
  port=$(python3 -c 'import socket
with socket.socket() as s: s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
  origin=http://127.0.0.1:$port
}

# start PATH COMMAND... returns once the service answers at PATH.
start() {
  "${@:2}" >"$folder/server.log" 2>&1 </dev/null &
  server=$!
  local deadline=$((SECONDS + 120))
  while ((SECONDS < deadline)) && kill -0 "$server" 2>/dev/null; do
    curl --silent --fail --max-time 5 --noproxy '*' --output /dev/null "$origin$1" && return
    sleep 0.1
  done
  echo "the service did not start:" >&2
  tail -n 20 "$folder/server.log" >&2
  exit 1
}
