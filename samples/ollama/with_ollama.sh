#!/usr/bin/env bash
# Usage: with_ollama.sh COMMAND...
# Installs Ollama from conda-forge, serves a small model under the name `smol`, and runs the command
# with the server's URL in MODEL_URL. MODEL_THREADS limits the cores that the model takes.
set -euo pipefail
# shellcheck source=samples/small_model.sh
source "$(dirname "${BASH_SOURCE[0]}")/../small_model.sh"

install_server 'ollama=0.24.0=cpu*'
choose_port
ollama=(env "HOME=$folder" "OLLAMA_HOST=$origin" OLLAMA_NO_CLOUD=1 "$prefix/bin/ollama")
start /api/version "${ollama[@]}" serve
# The model runs in a process of its own, which the server ends only if it is asked to stop.
trap 'kill "$server" && wait "$server" || true; stop' EXIT

cat >"$folder/Modelfile" <<END
FROM $weights
TEMPLATE """{{range .Messages}}<|im_start|>{{.Role}}
{{.Content}}<|im_end|>
{{end}}<|im_start|>assistant
"""
PARAMETER temperature 0
PARAMETER num_thread ${MODEL_THREADS:-0}
END
"${ollama[@]}" create smol --quantize q8_0 --file "$folder/Modelfile" &>"$folder/create.log" ||
  fail "Ollama could not import the model: $(tail -n 5 "$folder/create.log")"

MODEL_URL=$origin "$@"
