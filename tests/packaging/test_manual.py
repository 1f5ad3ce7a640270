"""The manual's C compiles, its reference has one form, and its links lead somewhere."""

import re

import pytest
import typer

from dunnock.base.tools import ToolError
from dunnock.build.compiling import compile_file
from dunnock.cli import app
from dunnock.cores import CHIPS
from support import ATMEGA128, ROOT

README = ROOT / "README.md"
REFERENCE = ROOT / "docs" / "reference"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
FAMILIES = [
    page
    for page in sorted(REFERENCE.glob("*.md"))
    if page.stem not in ("commands", "conventions", "update-formats")
]
HEADINGS = ["Synopsis", "Description", "Errors", "Example", "Variants", "Cautions", "Standards"]
RL78_PAGE = REFERENCE / "rl78-kernels.md"
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def name_of(page):
    return str(page.relative_to(ROOT))


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    return [
        (path, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]


def blocks_of_c():
    for page in PAGES:
        text = page.read_text("utf-8")
        chip, marks = (CHIPS["rl78"], [pytest.mark.rl78]) if page == RL78_PAGE else (ATMEGA128, [])
        for block in FENCED.finditer(text):
            if block[1] == "c":
                line = text.count("\n", 0, block.start()) + 1
                yield pytest.param(block[2], chip, marks=marks, id=f"{name_of(page)}:{line}")


def complaints(code, chip, folder):
    """What the compiler has against the code. A synopsis leaves out the #include."""
    source = folder / "block.c"
    source.write_text(f"#include <dunnock.h>\n{code}", "utf-8")
    chip.toolchain.prepare()
    try:
        compile_file(chip, source, ["-Wall", "-Wextra", "-Werror"])
    except ToolError as error:
        return error.output
    return ""


@pytest.mark.parametrize(("code", "chip"), list(blocks_of_c()))
@pytest.mark.slow
def test_a_block_of_c_compiles(code, chip, tmp_path):
    assert not complaints(code, chip, tmp_path)


def test_an_example_that_ignores_a_status_does_not_compile(tmp_path):
    code = "void f(dnk_cipher aes, uint8_t *tag) { dnk_cmac(aes, tag, 16, NULL, 0); }\n"
    assert "unused-result" in complaints(code, ATMEGA128, tmp_path)


@pytest.mark.parametrize("page", FAMILIES, ids=name_of)
def test_a_family_has_the_fixed_headings(page):
    assert re.findall(r"^## (.*)", prose(page), re.M) == HEADINGS


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_resolves(page):
    assert not broken_links(page)


def test_a_link_to_a_missing_page_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A title\n[good](#a-title) [bad](#other) [worse](other.md)\n")
    assert broken_links(page) == [(page, "other"), (tmp_path.resolve() / "other.md", "")]


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {path for path, _ in links(README)} == {README}


def test_the_reference_names_every_command_and_flag():
    quoted = " ".join(re.findall(r"`([^`]*)`", prose(REFERENCE / "commands.md")))
    program = typer.main.get_command(app)
    flags = {
        flag
        for command in (
            program,
            *program.commands.values(),
            *program.commands["update"].commands.values(),
        )
        for parameter in command.params
        for flag in (*parameter.opts, *parameter.secondary_opts)
        if flag.startswith("-")
    }
    assert not {*program.commands, *flags} - set(quoted.split())
