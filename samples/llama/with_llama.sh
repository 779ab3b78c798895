#!/usr/bin/env bash
# Usage: with_llama.sh COMMAND...
# Installs llama.cpp from conda-forge, serves a small model, and runs the command with the server's
# base URL in MODEL_URL.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=samples/small_model.sh
source "$here/../small_model.sh"

install_server 'llama.cpp=*=cpu*'
python3 -B "$here/to_gguf.py" "$weights" "$folder/whole.gguf"
# Most processors have no quick way with bfloat16.
"$prefix/bin/llama-quantize" "$folder/whole.gguf" "$folder/model.gguf" Q8_0 >/dev/null 2>&1

choose_port
start /health "$prefix/bin/llama-server" --model "$folder/model.gguf" --host 127.0.0.1 \
  --port "$port" --ctx-size 8192 --parallel 1 --temp 0 --offline

MODEL_URL=$origin/v1 "$@"
