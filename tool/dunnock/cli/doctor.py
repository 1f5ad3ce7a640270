"""`dunnock doctor`."""

from dunnock.chips import CHIPS
from dunnock.cli.options import CsvOption, JsonOption
from dunnock.cli.output import Row, print_rows, print_table
from dunnock.paths import cache_root
from dunnock.tools import install_command, require


def doctor(as_json: JsonOption = False, as_csv: CsvOption = False) -> None:
    """What is missing on this computer, and the command that installs it."""
    first_chips = {chip.core: chip for chip in reversed(CHIPS.values())}
    cores = sorted(first_chips, key=lambda core: (not core.is_essential, core.name))
    rows: list[Row] = [
        {"core": core.name, "needs": item.name, "package": item.package, "found": item.is_met}
        for core in cores
        for item in core.requirements()
    ]

    def as_text() -> None:
        cells = [[*{**row, "found": "yes" if row["found"] else "NO"}.values()] for row in rows]
        print_table("Requirements", list(rows[0]), cells)
        for core in cores:
            missing = [item for item in core.requirements() if not item.is_met]
            if core.is_ready():
                print(f"{core.name}: ready")
            elif missing:
                print(f"{core.name}: install with `{install_command(missing)}`")
            else:
                print(f"{core.name}: the first use of --chip {first_chips[core].name} sets it up")
        print(f"The cache is in {cache_root()}")

    print_rows(rows, as_text, as_json=as_json, as_csv=as_csv)
    require(item for core in cores if core.is_essential for item in core.requirements())
