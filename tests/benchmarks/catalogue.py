"""The real services: how each is installed and started."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

import settings
from installers import Conda, Debian, Installer, Pip, PipWithDatabases, Sample, provide
from isolation import Skipped, isolated
from recipes import Started, running
from snapshots import Read

Result = TypeVar("Result")
OWN_RECIPES = Path(__file__).resolve().parent / "services"


@dataclass(frozen=True)
class RealService:
    name: str
    installer: Installer
    recipe: list[Path | str]
    # Lists for a snapshot that cannot be found from the document's paths.
    further_lists: list[Read] = field(default_factory=list)


def sample(name: str) -> RealService:
    script = settings.SOURCE / "samples" / name / f"with_{name}.sh"
    return RealService(name, Sample(script), [script, "bash", OWN_RECIPES / "announce.sh"])


def shared(name: str, installer: Installer, *lists: Read) -> RealService:
    recipe = settings.shared() / "services" / f"start-{name}.sh"
    return RealService(name, installer, [recipe], list(lists))


def own(name: str, installer: Installer, *lists: Read) -> RealService:
    return RealService(name, installer, [OWN_RECIPES / f"start-{name}.sh"], list(lists))


SERVICES = [
    sample("alertmanager"),
    sample("kinto"),
    sample("gitea"),
    shared("superset", Pip("apache-superset==6.1.0 flask-caching==2.3.1 rich cachetools")),
    shared("jupyterhub", Pip("jupyterhub==5.5.1")),
    shared("powerdns", Debian("pdns-server pdns-backend-sqlite3", "pdns_server")),
    shared("pretalx", Pip("pretalx==2025.2.2 drf-spectacular==0.29.0 gunicorn")),
    # Its reads are POSTs. This one asks for every key.
    shared(
        "etcd",
        Debian("etcd-server", "etcd"),
        Read("/v3/kv/range", '{"key": "AA==", "range_end": "AA=="}'),
    ),
    own(
        "jupyter-server",
        Pip("jupyter-server==2.21.1"),
        Read("/api/contents/?content=1"),
        Read("/api/contents/notes?content=1"),
    ),
    own(
        "chroma",
        Pip("chromadb==1.5.9"),
        Read("/api/v2/tenants/default_tenant/databases"),
        Read("/api/v2/tenants/default_tenant/databases/default_database/collections"),
    ),
    own(
        "tiled",
        Pip("tiled[server]==0.2.20"),
        Read("/api/v1/search/"),
        Read("/api/v1/search/samples"),
    ),
    own("zenml", Pip("zenml[server]==0.98.0")),
    own("contextforge", Pip("mcp-contextforge-gateway==1.0.7.post20260921")),
    own("doccano", Pip("doccano==1.8.4 numpy<2 marshmallow<4 setuptools<80")),
    own(
        "langgraph",
        Pip("langgraph-cli[inmem]==0.4.40 langgraph-api==0.16.7"),
        Read("/assistants/search", '{"limit": 100}'),
        Read("/threads/search", '{"limit": 100}'),
    ),
    own("quetz", Pip("quetz-server==0.10.4 fastapi<0.116 starlette<0.47")),
    own(
        "vault",
        Conda("vault=2.0.1"),
        Read("/identity/entity/id?list=true"),
        Read("/identity/group/id?list=true"),
        Read("/secret/data/seeded"),
    ),
    own("lnbits", Pip("lnbits==1.6.2 bitstring<4.4")),
    own("agno", Pip("agno[os,sqlite]==3.1.10")),
    own("nautobot", PipWithDatabases("nautobot==3.3.0")),
    own("zou", PipWithDatabases("zou==1.0.97")),
    own("fractal", PipWithDatabases("fractal-server==2.18.5", "postgresql=15")),
    own("langflow", Pip("langflow-base==1.13.0")),
    own("open-webui", Pip("open-webui==0.12.4")),
    own("evidently", Pip("evidently==0.7.23 pandas<3")),
    own("bugsink", Pip("bugsink==2.6.2")),
    own("wagtail", Pip("wagtail==8.1.1 gunicorn")),
    own("mwdb", PipWithDatabases("mwdb-core==2.20.0 gunicorn", "postgresql=15")),
    own("rdmo", Pip("rdmo[openapi]==2.5.2 gunicorn")),
    own("argus", PipWithDatabases("argus-server==2.10.2 gunicorn", "postgresql=15")),
    own("dioptra", Pip("dioptra-platform==1.2.2 gunicorn")),
    own("galaxy", Pip("galaxy-web-apps==26.1.2")),
    own("faraday", PipWithDatabases("faradaysec==5.25.2", "postgresql=15")),
    own(
        "datajunction",
        PipWithDatabases(
            "datajunction-server==0.0.272 uvicorn sqlalchemy[asyncio]<2.1 fastapi<0.130",
            "postgresql=15",
        ),
    ),
    own("pulp", PipWithDatabases("pulpcore==3.123.1", "postgresql=15")),
    own("flexmeasures", PipWithDatabases("flexmeasures==1.0.1 gunicorn six")),
    own("mayan", Pip("mayan-edms==4.12.2 gunicorn")),
    own("modoboa", PipWithDatabases("modoboa==2.14.0 gunicorn", "redis-server")),
    own("kiln", Pip("kiln-server==1.2.0 pandas mcp<2 starlette<1.1")),
    own("dstack", Pip("dstack[server]==0.22.5")),
    own("gns3", Pip("gns3-server==3.0.6")),
    own("aim", Pip("aim==3.29.1 setuptools<80")),
    own("changedetection", Pip("changedetection.io==0.55.8")),
    own("hindsight", PipWithDatabases("hindsight-api-slim==1.2.0", "postgresql=15 pgvector")),
    own("fides", PipWithDatabases("ethyca-fides==2.78.2 setuptools<80")),
    own("mlte", Pip("mlte[backend,rdbs]==2.7.0")),
    own("feast", Pip("feast[grpcio]==0.69.0")),
    own(
        "stac",
        PipWithDatabases(
            "stac-fastapi-pgstac[server]==7.2.0 pypgstac[psycopg]", "postgresql=16 postgis"
        ),
    ),
]

Measure = Callable[[RealService, Started, Path], Result]


def start_and_measure(
    service: RealService, prefix: Path, results: Path, measure: Measure[Result]
) -> Result:
    with running([str(word) for word in service.recipe], prefix, results) as started:
        return measure(service, started, results)


def measure_each(
    build: Path,
    table: str,
    measure: Measure[Result],
    among: list[str] | None = None,
    known: list[RealService] = SERVICES,
) -> Iterator[tuple[str, Result | Skipped]]:
    """Installs each chosen service, and then starts and measures it in a namespace of its own."""
    services = {service.name: service for service in known}
    for name in settings.chosen("BENCH_SERVICES", among or list(services)):
        service, prefix = services[name], settings.cache(build) / name
        results = build / table / name
        try:
            if not Path(service.recipe[0]).exists():
                raise Skipped(f"there is no {service.recipe[0]}; set GTEST_MR_SHARED")
            overlay = provide(service.installer, prefix)
            shutil.rmtree(results, ignore_errors=True)
            results.mkdir(parents=True)
            job = partial(start_and_measure, service, prefix, results, measure)
            yield name, isolated(job, overlay)
        except Skipped as reason:
            yield name, reason
