"""Solve environment.yml, and write the versions to install in tools/locks/."""

from launcher import locks
from launcher.project import parser_for


def main(arguments: list[str]) -> int:
    parser = parser_for("lock", __doc__)
    parser.add_argument("--keep", action="store_true", help="keep the locked versions, and only add or remove packages")
    keep = parser.parse_args(arguments).keep
    requests = locks.read_requests()
    before = set(locks.locked_specs())
    packages = locks.solve([*(request.spec for request in requests), *(sorted(before) if keep else ())])
    locks.write(locks.part_into_layers(requests, packages))
    after = set(locks.locked_specs())
    for spec in sorted(before ^ after):
        print("+" if spec in after else "-", spec)
    print(f"Locked {len(after)} packages in tools/locks/.")
    return 0
