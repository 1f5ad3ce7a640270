"""An array that is too short stops the build, and a program that is right builds as it did."""

import re
import subprocess

import pytest

from dunnock.build.declarations import declarations
from dunnock.cores import CHIPS
from dunnock.report.progmem import progmem_calls
from support import ATMEGA128, ROOT, marks

SOURCE = ROOT / "src"
WARNINGS = [
    "-pedantic",
    "-Wall",
    "-Wextra",
    "-Wshadow",
    "-Wredundant-decls",
    "-Wcast-qual",
    "-Werror",
]
AVR = ["-mmcu=atmega128", "-Os"]
NEWER = "the avr-gcc of AVRxt"
COMPILERS = {
    "avr-gcc": ["avr-gcc", *AVR, "-xc", "-std=c99"],
    "avr-g++": ["avr-g++", *AVR, "-xc++", "-std=c++11"],
    "arduino": ["avr-g++", *AVR, "-xc++", "-std=gnu++11", "-flto"],
    "avr-gcc-14": [NEWER, *AVR, "-xc", "-std=c99"],
    "avr-g++-14": [NEWER, *AVR, "-xc++", "-std=c++11"],
    "gcc": ["gcc", "-O2", "-xc", "-std=c99"],
    "g++": ["g++", "-O2", "-xc++", "-std=c++11"],
    "clang": ["clang-19", "-O2", "-xc", "-std=c99"],
}
every_compiler = pytest.mark.parametrize(
    "compiler",
    [pytest.param(name, marks=marks(slow=name == "clang" or "14" in name)) for name in COMPILERS],
)
LENGTH = 16  # of whatever has a length, but for the next two
LENGTHS = {"tag_length": 8, "nonce_length": 12, "digits": 6}
PRIVATE = re.compile(
    r"_untyped$|_any(_|$)|_apart$|_act$|_with_table$|_from_\w*flash$|^dnk_read_flash$"
)


def built(compiler, text, folder, *flags):
    """Compiles a program, and links it if only that runs the optimiser."""
    command = COMPILERS[compiler]
    if command[0] == NEWER:
        chip = CHIPS["atmega4809"]
        chip.toolchain.prepare()
        command = [chip.toolchain.tool("gcc"), *command[1:]]
    stage = ["-Wl,--unresolved-symbols=ignore-all"] if "-flto" in command else ["-c"]
    return subprocess.run(
        [*command, *flags, "-I", SOURCE, *stage, "-o", folder / "out", "-"],
        input=f"#include <dunnock.h>\n{text}\n",
        capture_output=True,
        text=True,
        check=False,
    )


def public_functions():
    found = declarations(ATMEGA128).values()
    return [each for each in found if each.kind == "function" and not PRIVATE.search(each.name)]


def needs(function):
    """The bytes that each array to be checked must have, given the lengths above."""
    names = [each.name for each in function.parameters]
    sizes = {}
    for each in function.parameters:
        if sized := re.search(r"\[(\d+)\]$", each.text):
            sizes[each.name] = int(sized[1])
        elif each.name in ("tag", "nonce", "key", "raw") and f"{each.name}_length" in names:
            sizes[each.name] = LENGTHS.get(f"{each.name}_length", LENGTH)
        elif each.name == "out" and {"length", "out_length"} & set(names) and "text" not in names:
            sizes["out"] = LENGTH + {"dnk_key_wrap": 8, "dnk_key_unwrap": 0}.get(function.name, 0)
        elif each.name == "code":
            sizes["code"] = LENGTHS["digits"] + each.text.startswith("char")
    return sizes


def caller(label, function, sizes):
    """A function that calls it with arrays of these sizes, and passes on all other arguments."""
    given, arguments = [], []
    for each in function.parameters:
        if each.name in sizes:
            arguments.append(f"({each.type} *)bytes_{sizes[each.name]}")
        elif re.fullmatch(r"(\w+_)?length|out_size|digits", each.name) and "*" not in each.text:
            is_wrapped = function.name == "dnk_key_unwrap"
            arguments.append(str(LENGTHS.get(each.name, LENGTH) + 8 * is_wrapped))
        elif re.fullmatch(r"dnk_(de)?cipher(64)?", each.type):  # made on the spot, as is usual
            given += ["dnk_block_function *block", "const void *secret"]
            arguments.append(f"({each.type}){{block, secret}}")
        else:
            given.append(each.text)
            arguments.append(each.name)
    call = f"{'return ' * (function.type != 'void')}{function.name}({', '.join(arguments)});"
    return f"{function.type} {label}({', '.join(given) or 'void'}) {{ {call} }}"


def program(callers):
    return "\n".join([*(f"uint8_t bytes_{n}[{n}];" for n in range(1, 130)), *callers])


def test_every_init_with_a_raw_key_has_a_form_for_flash():
    functions = {each.name: each for each in public_functions()}
    keyed = [
        each
        for each in functions.values()
        if each.name.endswith("_init")
        and any(p.name in ("raw", "key") and p.type in ("uint8_t", "void") for p in each.parameters)
    ]
    assert {"dnk_aes128_init", "dnk_aes256_gcm_small_init"} <= {each.name for each in keyed}
    for each in keyed:
        twin = functions[f"{each.name}_P"]
        assert twin.type == each.type
        assert [p.text for p in twin.parameters] == [p.text for p in each.parameters]


def test_every_array_that_is_a_byte_short_stops_the_build(tmp_path):
    callers = {
        f"{function.name}__{name}": (function, sizes | {name: size - 1})
        for function in public_functions()
        for sizes in [needs(function)]
        for name, size in sizes.items()
    }
    assert {"dnk_aes256_small_init_P__raw", "dnk_ccm_open__nonce", "dnk_sha1__digest"} <= {*callers}
    text = program(caller(label, *each) for label, each in callers.items())
    errors = built("avr-gcc", text, tmp_path, "-fno-ipa-icf", "-fno-diagnostics-show-caret").stderr
    assert not set(callers) - set(re.findall(r"dnk_\w+__\w+", errors))


@pytest.mark.slow
def test_arrays_that_are_long_enough_cost_nothing(tmp_path):
    functions = [each for each in public_functions() if needs(each)]
    text = program(caller(f"call_{each.name}", each, needs(each)) for each in functions)
    code = []
    for flags in ([], ["-DDNK_NO_CHECKS"]):
        done = built("avr-gcc", text, tmp_path, "-ffunction-sections", *WARNINGS, *flags)
        assert (done.returncode, done.stderr) == (0, "")
        sizes = subprocess.check_output(["avr-size", "-A", tmp_path / "out"], text=True)
        code.append(sorted(re.findall(r"^\.text\S* +\d+", sizes, re.M)))
    assert code[0] == code[1]


def main_with(statements, outside=""):
    return f"{outside}\ndnk_aes128_key key;\nint main(void) {{ {statements} return 0; }}"


@every_compiler
@pytest.mark.parametrize(
    "statements",
    [
        "static const uint8_t raw[1] = {1}; dnk_aes128_init(&key, raw);",
        "dnk_aes256_key wide; uint8_t raw[16] = {1}; dnk_aes256_init(&wide, raw);",
        'dnk_aes128_init_P(&key, (const uint8_t *)"password");',
        "uint8_t out[20]; dnk_aes128_encrypt(&key, out + 5, key.bytes);",
    ],
    ids=["one-byte", "aes256", "password", "offset"],
)
@pytest.mark.slow
def test_a_short_array_stops_each_compiler(compiler, statements, tmp_path):
    done = built(compiler, main_with(statements), tmp_path)
    assert done.returncode != 0
    assert "_is_too_short" in done.stderr
    assert built(compiler, main_with(statements), tmp_path, "-DDNK_NO_CHECKS").returncode == 0


HEX = '"bb88df3864d2548193aa2d5a13de548c"'


@every_compiler
@pytest.mark.parametrize(
    "statements",
    [
        f"dnk_aes128_init(&key, (const uint8_t *){HEX});",
        f"static const uint8_t text[] = {HEX}; dnk_aes128_init_P(&key, text);",
    ],
    ids=["literal", "array"],
)
def test_hex_text_as_a_key_only_warns(compiler, statements, tmp_path):
    done = built(compiler, main_with(statements), tmp_path)
    assert done.returncode == 0
    assert "a key is hex text" in done.stderr


def test_a_key_that_runs_on_into_the_next_member_only_warns(tmp_path):
    text = main_with(
        "dnk_aes128_init(&key, both.low);", "struct { uint8_t low[8], high[8]; } both;"
    )
    done = built("avr-gcc", text, tmp_path)
    assert done.returncode == 0
    assert "a key is a member" in done.stderr


def test_every_init_that_has_a_form_for_flash_is_listed_for_the_progmem_check():
    """`dunnock report --check` holds the header to that list."""
    twins = {f.name.removesuffix("_P") for f in public_functions() if f.name.endswith("_init_P")}
    assert twins <= set(re.findall(r"#define (\w+)", progmem_calls(ATMEGA128)))


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["avr-gcc-14", "avr-g++-14"])
@pytest.mark.parametrize(
    ("call", "is_right"),
    [
        ("dnk_aes128_init(&key, raw)", False),
        ("dnk_aes128_gcm_small_key gcm; dnk_aes128_gcm_small_init(&gcm, raw)", False),
        ("dnk_hmac_sha1_ctx ctx; dnk_hmac_sha1_init(&ctx, raw, 16)", False),
        ("dnk_hmac_sha256(key.bytes, raw, 16, NULL, 0)", False),
        ("dnk_aes128_init_P(&key, raw)", True),
    ],
)
def test_a_progmem_key_needs_init_p_where_the_compiler_can_tell(compiler, call, is_right, tmp_path):
    text = main_with(f"{call};", "#include <avr/pgmspace.h>\nconst uint8_t raw[16] PROGMEM = {1};")
    done = built(compiler, text, tmp_path, *["-DDNK_CHECK_PROGMEM"] * ("++" in compiler))
    assert (done.returncode == 0, "use an _init_P" not in done.stderr) == (is_right, is_right)


@pytest.mark.slow
@pytest.mark.parametrize(("call", "is_right"), [("init", False), ("init_P", True)])
def test_so_does_a_key_in_the_flash_address_space(call, is_right, tmp_path):
    text = main_with(f"dnk_aes128_{call}(&key, raw);", "const __flash uint8_t raw[16] = {1};")
    done = built("avr-gcc-14", text, tmp_path, "-std=gnu99")
    assert (done.returncode == 0, "use an _init_P" not in done.stderr) == (is_right, is_right)


@pytest.mark.slow
def test_that_check_lets_a_right_program_through(tmp_path):
    done = built("avr-gcc-14", main_with(RIGHT_CALLS, RIGHT), tmp_path, "-std=gnu99", *WARNINGS)
    assert (done.returncode, done.stderr) == (0, "")


RIGHT = """
extern const uint8_t from_the_linker[];
uint8_t larger[33], tag[16];
const uint8_t *volatile anywhere;
struct { uint32_t node, resets, count; } header;
void (*volatile kept)(dnk_aes128_portable_key *, const uint8_t *) = dnk_aes128_portable_init;
void (*volatile front)(dnk_aes128_key *, const uint8_t *) = &dnk_aes128_init;
static void by_size(void *any, const uint8_t *raw, size_t size)
{
    if (size == 32) {
        dnk_aes256_init((dnk_aes256_key *)any, raw);
    } else {
        dnk_aes128_init((dnk_aes128_key *)any, raw);
    }
}
#ifdef __cplusplus
template <size_t N> void from_array(dnk_aes128_key *key, const uint8_t (&raw)[N])
{
    dnk_aes128_init(key, raw);
}
#endif
"""
RIGHT_CALLS = """
    dnk_cipher aes = dnk_aes128_cipher(&key);
    dnk_aes128_init(&key, from_the_linker);
    dnk_aes128_init(&key, larger);
    dnk_aes128_init(&key, larger + 17);
    dnk_aes128_init(&key, anywhere);
    dnk_aes128_init(&key, (const uint8_t *)"1234567890123456");
    dnk_aes128_init(&key, (const uint8_t *)"a sentence, of which it takes the start");
    by_size(&key, tag, sizeof tag);
#ifdef __cplusplus
    ::dnk_aes128_init(&key, tag);
    from_array(&key, larger);
#else
    dnk_aes128_init(&key, (const uint8_t[16]){1, 2, 3});
    dnk_hmac_sha256(larger, (const uint8_t[]){1, 2}, 2, NULL, 0);
#endif
    dnk_sha256(larger, NULL, 0);
    dnk_hmac_sha256(larger, NULL, 0, NULL, 0);
    if (dnk_cmac(aes, tag, 17, NULL, 0) != DNK_BAD_TAG_LENGTH) {
        return dnk_ccm_seal(aes, NULL, tag, 8, (uint8_t *)&header.node, 12, NULL, 0, NULL, 0);
    }
"""


@every_compiler
@pytest.mark.parametrize("level", ["-O0", "-Og", "-Os", "-O3"])
@pytest.mark.slow
def test_a_right_program_builds_in_silence(compiler, level, tmp_path):
    in_c = ["-Wnested-externs", "-Wmissing-prototypes"] * ("-xc" in COMPILERS[compiler])
    done = built(compiler, main_with(RIGHT_CALLS, RIGHT), tmp_path, level, *WARNINGS, *in_c)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.rl78
def test_a_checked_call_reaches_the_library_on_rl78():
    """Its symbols begin with an underscore."""
    chip = CHIPS["rl78"]
    chip.toolchain.prepare()
    text = main_with("dnk_aes128_init(&key, key.bytes);", "#include <dunnock.h>")
    command = [*chip.toolchain.compiler(chip), "-I", SOURCE, "-S", "-o", "-", "-xc", "-"]
    assert re.search(
        r"\b_dnk_aes128_fast_init\b", subprocess.check_output(command, input=text, text=True), re.M
    )
