#!/usr/bin/env bash
# Usage: start-wagtail.sh PORT EMPTY_DIR
# Wagtail, which keeps a tree of pages, with its API v3 on Django Ninja.
# Needs on PATH: pip install wagtail==8.1.1 gunicorn
# alice is a superuser, bob an editor. The site has its home page.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

wagtail start demo . >setup.log
printf '%s\n' 'INSTALLED_APPS += ["wagtail.api.v3"]' 'DEBUG = False' >>demo/settings/dev.py
printf '%s\n' 'from wagtail.api.v3.urls import api' 'urlpatterns.insert(0, path("api/v3/", api.urls))' >>demo/urls.py
python manage.py migrate >>setup.log
python manage.py shell >>setup.log --command '
from django.contrib.auth.models import Group, User
User.objects.create_superuser("alice")
User.objects.create_user("bob").groups.add(Group.objects.get(name="Editors"))'
for name in bob alice; do
  bearer="Authorization: Bearer $(python manage.py api_tokens create --user $name --name test)"
  flags=(--identity "$name=$bearer" "${flags[@]}")
done
start /api/v3/pages/ gunicorn --bind "127.0.0.1:$port" demo.wsgi
call /api/v3/openapi.json -H "$bearer" --output api.json
announce api.json
