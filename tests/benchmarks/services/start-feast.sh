#!/usr/bin/env bash
# Usage: start-feast.sh PORT EMPTY_DIR
# Feast's registry, which keeps the definitions of features for machine learning. It has no logins.
# Needs on PATH: pip install 'feast[grpcio]==0.69.0'
# Seeds the project of its own template.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

feast init seeded >server.log 2>&1
feast -c seeded/feature_repo apply >server.log 2>&1
cat >serve.py <<END
import uvicorn
from feast import FeatureStore
from feast.api.registry.rest.rest_registry_server import RestRegistryServer
app = RestRegistryServer(FeatureStore("seeded/feature_repo")).app
uvicorn.run(app, host="127.0.0.1", port=$port, access_log=False)
END
start /openapi.json python3 serve.py
call /openapi.json --output api.json
# These compute something.
exclude '/monitoring/*' '*/validate' '/saved_datasets/create' '/registry/refresh'
announce api.json
