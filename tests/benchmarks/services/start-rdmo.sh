#!/usr/bin/env bash
# Usage: start-rdmo.sh PORT EMPTY_DIR
# RDMO, which keeps plans for research data: projects, and catalogues of questions.
# Needs on PATH: pip install 'rdmo[openapi]==2.5.2' gunicorn
# alice is a superuser, bob an ordinary user.
set -euo pipefail
# shellcheck source=tests/benchmarks/services/recipe.sh
source "$(dirname "${BASH_SOURCE[0]}")/recipe.sh"

mkdir config
cat >config/settings.py <<END
from rdmo.core.settings import *
SECRET_KEY = "test-only"
ALLOWED_HOSTS = ["127.0.0.1"]
BASE_DIR = MEDIA_ROOT = STATIC_ROOT = "$PWD"
DATABASES["default"] = {"ENGINE": "django.db.backends.sqlite3", "NAME": "$PWD/rdmo.db"}
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
INSTALLED_APPS += ["drf_spectacular", "drf_spectacular_sidecar"]
REST_FRAMEWORK["DEFAULT_SCHEMA_CLASS"] = "drf_spectacular.openapi.AutoSchema"
END
cat >config/urls.py <<'END'
from django.http import HttpResponse
from django.urls import include, path
urlpatterns = [path("", include("rdmo.core.urls")), path("api/v1/", include("rdmo.core.urls.v1"))]
urlpatterns.append(path("ready/", lambda request: HttpResponse()))
END
settings=("PYTHONPATH=$PWD" DJANGO_SETTINGS_MODULE=config.settings)
alice=$(printf 'a1%.0s' {1..20})
bob=$(printf 'b2%.0s' {1..20})
env "${settings[@]}" django-admin migrate >setup.log
env "${settings[@]}" django-admin shell --command "
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token
Token.objects.create(user=User.objects.create_superuser('alice'), key='$alice')
Token.objects.create(user=User.objects.create_user('bob'), key='$bob')"
start /ready/ "${settings[@]}" gunicorn --bind "127.0.0.1:$port" 'django.core.wsgi:get_wsgi_application()'

identity alice "Authorization: Token $alice"
identity bob "Authorization: Token $bob"
seed /api/v1/questions/catalogs/ -H "Authorization: Token $alice" \
  --json '{"uri_prefix": "http://example.test/terms", "uri_path": "seeded", "title_en": "Seeded"}'
call '/api/v1/schema/?format=json' -H "Authorization: Token $alice" --output api.json
announce api.json
