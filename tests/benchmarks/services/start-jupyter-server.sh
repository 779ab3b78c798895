#!/usr/bin/env bash
# Usage: start-jupyter-server.sh PORT EMPTY_DIR
# Jupyter Server, whose API is a tree of files. Needs on PATH: pip install jupyter-server==2.21.1
# One token. Seeds a folder, two files and a notebook.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

token=test-token-alice-0123456789
alice="Authorization: token $token"
mkdir files
start /api jupyter-server --allow-root --no-browser --ip=127.0.0.1 "--port=$port" \
  --ServerApp.port_retries=0 "--ServerApp.root_dir=$PWD/files" "--IdentityProvider.token=$token" \
  --ServerApp.terminals_enabled=False --FileContentsManager.delete_to_trash=False

put() { seed "/api/contents/$1" -X PUT -H "$alice" --json "$2"; }
put notes '{"type": "directory"}'
put notes/one.txt '{"type": "file", "format": "text", "content": "Seeded"}'
put two.txt '{"type": "file", "format": "text", "content": "Seeded too"}'
put empty.ipynb '{"type": "notebook", "format": "json",
  "content": {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}}'

call /api/spec.yaml -H "$alice" --output api.yaml
identity alice "$alice"
# These run programs.
exclude '/api/kernels' '/api/kernels/*' '/api/sessions*' '/api/terminals*'
announce api.yaml
