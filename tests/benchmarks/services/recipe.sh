# shellcheck shell=bash
# What the recipes share. Each takes PORT EMPTY_DIR, leaves a service running on 127.0.0.1, and
# prints BASE_URL, SPEC, FLAGS (a JSON array of gtest-mr's flags) and PID, which is to be killed.

fail() {
  echo "$1" >&2
  exit 1
}

(($# == 2)) || fail "Usage: $0 PORT EMPTY_DIR"
# shellcheck disable=SC2034 # The recipes use it.
recipes=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
port=$1
origin=http://127.0.0.1:$port
mkdir -p "$2"
cd "$2" || exit
[[ -z $(ls -A) ]] || fail "$2 is not empty"
# Or the seeds would go to whatever listens there.
! (: <>"/dev/tcp/127.0.0.1/$port") 2>/dev/null || fail "port $port is in use"

server=
seconds_to_start=300
flags=()
trap '[[ -z $server ]] || kill "$server" 2>/dev/null' EXIT

# call PATH [CURL_OPTION...]
call() {
  curl --silent --show-error --fail-with-body --max-time 60 --noproxy '*' "${@:2}" "$origin$1"
}

# Shows the reply only if it is a refusal.
seed() { call "$@" >reply.txt || fail "$1 refused a seed: $(<reply.txt)"; }

# member NAME prints that member of the JSON object on its input.
member() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }

# start PATH [VARIABLE=VALUE...] COMMAND... returns once the service answers at PATH.
start() {
  env -i "HOME=$PWD" "PATH=$PATH" "${@:2}" >server.log 2>&1 </dev/null &
  server=$!
  local deadline=$((SECONDS + seconds_to_start))
  while ((SECONDS < deadline)) && kill -0 "$server" 2>/dev/null; do
    call "$1" &>/dev/null && return
    sleep 0.2
  done
  fail "the service did not start: $(tail -n 20 server.log)"
}

identity() { flags+=(--identity "$1=$2"); }

exclude() {
  local path
  for path in "$@"; do flags+=(--exclude-path "$path"); done
}

# announce DOCUMENT
announce() {
  local list=
  ((${#flags[@]} == 0)) || printf -v list '"%s",' "${flags[@]}"
  printf '%s\n' "BASE_URL=$origin" "SPEC=$(realpath "$1")" "FLAGS=[${list%,}]" "PID=$server"
  server=
}
