"""Start with `python3 -m invoices` from the folder above."""

import argparse
import sys
import threading
from contextlib import suppress

from .document import BASE_PATH
from .faults import Fault
from .seed import seeded_store
from .server import KEY_HEADER, Server
from .store import KEYS, USERS


def serve(port: int, fault: Fault | None, stop_at_eof: bool) -> None:
    store = seeded_store()
    store.fault = fault
    with Server(port, store) as server, suppress(KeyboardInterrupt):
        print(f"http://127.0.0.1:{server.server_port}{BASE_PATH}", flush=True)
        if stop_at_eof:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            sys.stdin.buffer.read()
            server.shutdown()
        else:
            server.serve_forever()


def main() -> None:
    faults = {fault.label: fault for fault in Fault}
    parser = argparse.ArgumentParser(prog="invoices", description="A sample REST service.")
    parser.add_argument("--port", type=int, default=0, help="by default, a free one")
    parser.add_argument("--fault", choices=faults, metavar="NAME", help="switch one fault on")
    parser.add_argument("--stop-at-eof", action="store_true", help="stop when stdin closes")
    parser.add_argument("--list-faults", action="store_true", help="name, family and effect")
    parser.add_argument("--identities", action="store_true", help="the users, owner first")
    args = parser.parse_args()
    if args.list_faults:
        for label, fault in faults.items():
            print(label, *fault.value, sep="\t")
    elif args.identities:
        for key, user in KEYS.items():
            print(f"{USERS[user].split()[0].lower()}={KEY_HEADER}: {key}")
    else:
        serve(args.port, faults.get(args.fault), args.stop_at_eof)


if __name__ == "__main__":
    main()
