#!/usr/bin/env bash
# Usage: start-doccano.sh PORT EMPTY_DIR
# doccano, a tool to label texts, with a generated Swagger 2 document and all its records below a
# project. Needs on PATH: pip install doccano==1.8.4 'numpy<2' 'marshmallow<4' 'setuptools<80'
# alice is an administrator, bob an ordinary user. Seeds a project with two labels and two texts.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

password=Test-pw-0123456789
export DOCCANO_HOME=$PWD
doccano init >setup.log
doccano createuser --username alice --password "$password" >>setup.log
# Its own command listens on every interface.
backend=$(python -c 'import backend; print(backend.__path__[0])')
start /admin/login/ "DATABASE_URL=sqlite:///$PWD/db.sqlite3" "MEDIA_ROOT=$PWD/media" STANDALONE=True \
  DJANGO_SETTINGS_MODULE=config.settings.production \
  gunicorn --chdir "$backend" --bind "127.0.0.1:$port" config.wsgi

login() { call /v1/auth/login/ --data "username=$1&password=$password" | member key; }
alice="Authorization: Token $(login alice)"
post() { seed "/v1/$1" -H "$alice" --json "$2"; }
post users/create "{\"username\": \"bob\", \"password1\": \"$password\", \"password2\": \"$password\"}"
bob="Authorization: Token $(login bob)"

post projects '{"name": "Seeded", "description": "Seeded", "project_type": "DocumentClassification",
  "resourcetype": "TextClassificationProject"}'
project=$(member id <reply.txt)
for name in one two; do
  post "projects/$project/category-types" "{\"text\": \"label-$name\"}"
  post "projects/$project/examples" "{\"text\": \"text-$name\"}"
done

call '/swagger/?format=openapi' -H "$alice" --output api.json
identity alice "$alice"
identity bob "$bob"
# These call other hosts.
exclude '/social/*' '*/auto-labeling/*' '/v1/fp/fetch/'
announce api.json
