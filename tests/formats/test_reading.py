"""Files as people save, type and paste them."""

import gzip

import pytest

from game.base.errors import StoppedError
from game.base.jobs import Task
from game.engines.choose import make_world
from game.formats.errors import FormatError
from game.formats.reading import read_pattern
from game.life.geometry import Box
from game.life.matrix import Matrix, Topology
from game.life.rules.notation import parse_rule
from tests import golly
from tests.formats.cases import GOOD_NAMES, case_bytes
from tests.shapes import GLIDER
from tests.zips import zipped

HEADER = "x = 3, y = 3, rule = B3/S23"
BODY = "bo$2bo$3o!"
# A sample with no line end, space or punctuation, from which chardet could tell UTF-16's byte order.
ONE_WORD = "xq7_3nw17862z6952"


def read(text):
    return read_pattern(text.encode() if isinstance(text, str) else text)


def quoted(text, mark="> "):
    return "".join(mark + line for line in text.splitlines(keepends=True))


def plain_text(name):
    data = case_bytes(name)
    if data.isascii() and not name.startswith("forum-code"):
        return data.decode().replace("\r\n", "\n").replace("\r", "\n")
    return None


DISGUISES = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "doubled cr": lambda text: text.replace("\n", "\r\r\n"),
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "dos ending": lambda text: text + "\x1a",
    "no last line end": str.rstrip,
    "blank lines around": lambda text: f"\n \n{text}\n\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no-break spaces": lambda text: quoted(text, "  ").replace(" ", "\xa0"),
    "latin-1 no-break spaces": lambda text: quoted(text, " ").replace(" ", "\xa0").encode("latin-1"),
    "tabs before": lambda text: quoted(text, "\t"),
    "quoted twice": lambda text: "Someone wrote:\n" + quoted(text, " > > "),
    "code tags": lambda text: f"Look at this!\n[code]{text.strip()}[/code]\nIs it new?",
    "fences": lambda text: f"Look at this:\n```life\n{text.strip()}\n```\nIs it new?",
    "greeting": lambda text: f"Hello all,\n\nI found this today:\n{text.strip()}\n\nAny ideas?\n",
    "all at once": lambda text: gzip.compress(
        quoted(f"See:\n[code]\n{text}\n[/code]\n").replace("\n", "\r\n").encode("utf-16"), mtime=0
    ),
    "zip": lambda text: zipped({"README": HEADER + "\no!", "a.lua": "o$o!", "deep/pattern.txt": text}),
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_every_sample_reads_the_same_in_disguise(disguise):
    for name in GOOD_NAMES:
        if (text := plain_text(name)) and (disguise, text) != ("utf-16 unmarked", ONE_WORD):
            clean, found = read(text), read(DISGUISES[disguise](text))
            assert found.cells.placed(0, 0) == clean.cells.placed(0, 0), name
            assert (found.rule, found.matrix, found.name) == (clean.rule, clean.matrix, clean.name), name
            assert found.matrix.infinite or found.cells == clean.cells, name


def test_one_word_in_unmarked_utf_16_needs_a_line_end_and_is_never_misread():
    assert read(f"{ONE_WORD}\n".encode("utf-16-le")).cells == read(ONE_WORD).cells
    with pytest.raises(FormatError, match="not a pattern"):
        read(ONE_WORD.encode("utf-16-le"))


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "bo$2bo$3o",
        "BO$2BO$3O!",
        ".A$2.A$3A!",
        "b\no$2b\no$3o\n!",
        f"x = 3 y = 3 rule = B3/S23\n{BODY}",
        f"x = 3; y = 3; rule = B3/S23;\n{BODY}",
        f"y = 3, x = 3\n{BODY}",
        f"rule = B3/S23, x = 3, y = 3\n{BODY}",
        f"x = 3, y = 3,\nrule = B3/S23\n{BODY}",
        f"x = 3, y = 3, rule = B3 / S23\n{BODY}",
        f"x = 3, y = 3, rule = Conway's Life\n{BODY}",
        f"x = 3, y = 3, rule = \n{BODY}",
        f"x = ?, y = ?\n{BODY}",
        f"x = 3, y = 3 {BODY}",
        f"x = {10**40}, y = {10**40}\n{BODY}",
        f"{HEADER} # a remark!\nbo$ # another!\n2bo$3o!",
        f"{HEADER} bo$2b o$3o!",
        f"#N Glider #C small {HEADER} {BODY}",
        f"Code: Select all{HEADER}\n{BODY}",
        f"It starts at x = 5, y = 9 and flies.\n{HEADER}\n{BODY}",
        f"#C see [code]3o$3o![/code]\n{HEADER}\n{BODY}",
        f"{HEADER}\n{BODY}\nA reply: [code]2o$2o![/code]",
        f"[code]print(1)[/code] gives\n[code]{BODY}[/code]",
        f"{BODY}\nx = 2, y = 2\n2o$2o!",
        f"<pre>{HEADER}\n{BODY}</pre>",
        f"`{HEADER}\n{BODY}`",
        f"Try {BODY} and see.",
        f"{HEADER}\nbo$2b\u200bo$3o!",
        f"#C a\u2028 5o!\n{HEADER}\n{BODY}",
        f"#C \x00\x1b[2J\x07\n{HEADER}\n{BODY}",
        "#" + ".O" * 100_000 + "x y\n.O\n..O\nOOO",
        "#C " + "long " * 100_000 + f"\n{HEADER}\n{BODY}",
        f"{HEADER}\n{BODY}\0\0\xff",
        ".O\n..O\nOOO",
        ".o.\n..o\nooo",
        "!one\n.O.\n!two\n..O\nOOO\n!three",
        "!x = 3, y = 3\n.O\n..O\nOOO",
        ".X.\n..X\nXXX",
        ".#.\n..#\n###",
        ".0.\n..0\n000",
        "-*-\n--*\n***",
        " *\n  *\n***",
        ">  *\n>   *\n> ***",
        ". * .\n. . *\n* * *",
        "□■□\n□□■\n■■■",
        "…\n.*.\n..*\n***",
        "# a remark\n.*\n..*\n***",
        "010\n001\n111",
        '[\n"010",\n"001",\n"111",\n]',
        "#P 0 0\n0 1 0\n#P 2 1\n1 0 0\n#P 0 2\n1 1 1",
        "010\n\n001\n\n111",
        "0,1,0\n0,0,1\n1,1,1",
        "0;1;0\n0;0;1\n1;1;1",
        "0\t1\t0\n0\t0\t1\n1\t1\t1",
        '"0","1","0"\n"0","0","1"\n"1","1","1"',
        ",1,\n,,1\n1,1,1",
        "0.0 1.0 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0",
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[\n  [0, 1, 0],\n  [0, 0, 1],\n  [1, 1, 1]\n]",
        "#P -1 -1\n.*\n..*\n***",
        "#Life 1.05\n#P 0 0\n.*\n..*\n***\n#P 0 0\n...\n...",
        "#Life 1.05\n.*\n..*\n***",
        "#Life 1.06\n#D\n+1 0\n2 1 # a remark\n\n0 2\n1 2\n2 2",
        "1 0\n2 1\n0 2\n1 2\n2 2",
        "X;Y\n1;0\n2;1\n0;2\n1;2\n2;2",
        '"x","y"\n"1","0"\n"2","1"\n"0","2"\n"1","2"\n"2","2"',
        "My glider,\n,\nrow,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "y,x\n0,1\n1,2\n2,0\n2,1\n2,2",
        "1.0,0.0\n2.0,1.0\n0.0,2.0\n1.0,2.0\n2.0,2.0",
        "1e0 0\n2.000e+00 1.000e+00\n0 0.2E1\n1 2\n2 2",
        ',y,note,x\n0,0,"a, b",1\n1,1,,2\n2,2,,0\n3,2,,1\n4,2,,2\n,,,',
        "x y alive\n0 0 0\n1 0 1\n2 1 1\n0 2 True\n1 2 1\n2 2 1",
        "\x1b[32m.*.\x1b[0m\n..*\n***",
        "1,0 2,1 0,2 1,2 2,2",
        "1 0; 2 1; 0 2; 1 2; 2 2",
        "[[1,0],[2,1],[0,2],[1,2],[2,2]]",
        "[\n [\n  1,\n  0\n ],\n [2,\n1],[0,2],[1,2],[2,2]\n]",
        "glider = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
        "(0, \u22121), (1, 0), (\u22121, 1), (0, 1), (1, 1)",
        "#MCell 4.20\n#L .A$..A$\n#L 3A",
        "#MCell 4.20\n#GAME Life\n#CCOLORS 9\n#L .B$..C$3A",
        "#L .A$..A$3A",
        "xq4_456",
        "XQ4_456",
        "It is listed as xq4_456, I think.",
    ],
)
def test_a_glider_however_it_is_written(text):
    pattern = read(text)
    assert (pattern.cells.placed(0, 0), pattern.rule.notation) == (GLIDER, "B3/S23")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f"x = 3, y = 3, rule = B36/S23, color = 3\n{BODY}", "B36/S23"),
        (f"x = 3, y = 3,\nrule = B36/S23\n{BODY}", "B36/S23"),
        (f"#r 23/3\nx = 3, y = 3, rule = B36/S23\n{BODY}", "B36/S23"),
        (f"#R 23/36\n{BODY}", "B36/S23"),
        ("xq4_456//b36s23", "B36/S23"),
        (f"x = 3, y = 3\n#r 23/36\n{BODY}", "B36/S23"),
        (f"x = 3, y = 3, rule = R2, C0, M0, S2..3, B3..3, NM {BODY}", "R2,C0,M0,S2..3,B3..3,NM"),
        ("#R 23/36\n#P 0 0\n***", "B36/S23"),
        ("#Life 1.06\n#R 23/36\n0 0", "B36/S23"),
        ("https://catagolue.example/object/xq4_153/b36s23", "B36/S23"),
        ("xq4_153/b36s23", "B36/S23"),
    ],
)
def test_the_rule_is_found(text, rule):
    assert read(text).rule.notation == rule


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (" \n\t\n", None, "empty"),
        (b"\0" * 100, None, "binary data"),
        (b"\x89PNG\r\n\x1a\n", None, "a picture"),
        (b"{\\rtf1 " + BODY.encode(), None, "plain text"),
        (f"\ufeff<html>\n{HEADER}\n{BODY}", None, "web page"),
        ("HELLO!", None, "not a pattern"),
        ("Room 101\n...\nis open", None, "not a pattern"),
        ("It costs 20$ or 30$!", None, "not a pattern"),
        ("b?o$2bo$3o!", None, "not a pattern"),
        ("2b?o\n3o$o!", None, "not a pattern"),
        ("2024", None, "not a pattern"),
        ("! only a comment", None, "comments but no pattern"),
        (f"{HEADER}\n", 1, "no cells"),
        (f"{HEADER}\nbo$\n12", 3, "middle of a run"),
        (f"#C\n{HEADER}\nbo$\n#C !\n2k$3o!", 5, '"k" does not stand for a cell'),
        (f"Hi\n> [code]\n> {HEADER}\n> bo$2b\x1bo!\n> [/code]", 4, "with the code 27"),
        ("bo$2bo$\n3?$o$o!", 2, '"\\?" does not'),
        (f"{HEADER}\n.A$B!", 2, r"state 2 \(B\) does not exist in a 2-state rule"),
        ("x = 1, y = 1, rule = /2/256\nyP!", 2, "does not stand for a cell"),
        (f"{HEADER}\n{2**62 + 1}bo!", 2, r"run count is too large: the limit is 2\^62"),
        (f"{HEADER}\n{2**64 + 1}o!", 2, "run count is too large"),
        (f"{HEADER}\n" + f"{2**62}b" * 4 + "o!", 2, r"limit is 2\^62"),
        (f"{HEADER}\n" + f"{2**62}$\n" * 4 + "o!", 3, r"limit is 2\^62"),
        (f"{HEADER}\n60000000o$\n60000000o!", 3, "limit of 100 million"),
        (f"#CXRLE Pos={'9' * 5000},0\n{HEADER}\n{BODY}", 1, r"limit is 2\^62"),
        (f"#CXRLE Pos={2**62},0\n{HEADER}\n{BODY}", 2, r"limit is 2\^62"),
        (f"{HEADER}:T20000,5\n{BODY}", 1, "16,384"),
        (f"{HEADER}:P2,9\n{BODY}", 1, "3 x 3 cells and does not fit in the 2x9 matrix"),
        ("!c\n.O.\n!d\n.Q.\nOOO", 4, '"Q" does not'),
        ("#Life 1.05\n#P 0 0\n*\n#P 5 5\n*\n*?", 6, "does not stand"),
        ("#Life 1.05\n#P 0\n*", 2, "two numbers"),
        ("#Life 1.05\n#R 239/3\n*", 2, "at most 8"),
        ("0 1 0\n0 0 1\n1 2 1", 3, '"2" does not'),
        ("#Life 1.06\n0 0\n1 2 3", 3, "3 numbers, not two"),
        ("#Life 1.06\n0 0\none two", 3, '"one" is not a whole number'),
        ("0 0\n1.5 2", 2, '"1.5" is not a whole number'),
        ("3 4 1\n5 6 1", 1, "3 numbers, not two"),
        ("(1, 2),\n(3)", 2, "one number, not two"),
        (f"0 0\n{2**62 + 1} 0", 2, r"limit is 2\^62"),
        ("#MCell 4.20\n#GAME Weighted Life\n#RULE 23/3\n#L A", 2, "Weighted Life is unknown"),
        ("#MCell 4.20\n#BOARD 99999x9\n#L A", 2, "16,384"),
        ("#MCell 4.20\n#RULE /2/3\n#L A\n#D\n#L C", 5, "state 3"),
        ("#MCell 4.20\n#RULE 23/3", None, "no pattern"),
        ("x,y\n1,2\n#DIV/0!,3", 3, "#DIV/0!"),
        ("x,y\n", 1, "no cells"),
        ("id,x,y\n1,2,3\n2,4", 3, "lacks a value"),
        ("x,y,state\n1,2,7", 2, "0 or 1"),
        ("zz_LINEAR", 1, "holds no cells"),
        ("xs4_33y", 1, "lone y"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    with pytest.raises(FormatError, match=cause) as refusal:
        read(text)
    assert refusal.value.line == line
    assert str(refusal.value).isprintable()


def test_position_generation_name_and_comments_are_kept():
    pattern = read(
        f"#CXRLE Pos=-7,9 Gen={'1' + '0' * 5000}\n#N Gl\x1b[2Jider\n#O Ann\n#C  two\n#C\n{HEADER}\n{BODY}"
    )
    assert (pattern.cells, pattern.generation) == (GLIDER.moved(-7, 9), 10**5000)
    assert (pattern.name, pattern.comments) == ("Gl?[2Jider", ("Author: Ann", " two", ""))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_name_survives_its_encoding(encoding):
    assert read("!Name: Fusée “x”\nO".encode(encoding)).name == "Fusée “x”"


def test_cells_at_the_limit_of_distance_cost_nothing():
    cells = read(f"{HEADER}\no{2**62}${2**62}bo!").cells
    assert cells.points() == {(0, 0), (2**62, 2**62)}


def test_cells_that_overflow_a_wrong_header_are_moved_in_and_not_lost():
    pattern = read("x = 1, y = 1, rule = B3/S23:T4,4\n4o!")
    assert (pattern.matrix, pattern.cells.bounds) == (Matrix(4, 4, Topology.TORUS), Box(-2, 0, 4, 1))


def test_two_columns_of_0_and_1_are_coordinates():
    assert read("0 1\n1 1\n1 1").cells.points() == {(0, 1), (1, 1)}


def test_mcell_spells_high_states_with_its_own_prefixes():
    assert read("#MCell 4\n#RULE /2/60\n#L XaAbA").cells.window(Box(0, 0, 3, 1)).tolist() == [[24, 25, 49]]


@pytest.mark.parametrize(
    "text", ["x = 1, y = 1, rule = Odd:T9,9\n.B!", "x = 1, y = 1\n.B!", "#MCell 4\n#RULE Odd\n#L B"]
)
def test_a_spare_rule_stands_in_for_one_that_is_unknown_or_missing(text):
    pattern = read_pattern(text.encode(), fallback_rule=parse_rule("/2/3"))
    assert (pattern.rule.states, pattern.cells.blocks.max(), pattern.matrix.width) == (
        3,
        2,
        9 * (":" in text),
    )


@pytest.mark.parametrize("text", [BODY, "0 0", "*", gzip.compress(b"*", mtime=0)])
def test_a_stopped_task_ends_the_reading(text):
    task = Task()
    task.stop()
    with pytest.raises(StoppedError):
        read_pattern(text.encode() if isinstance(text, str) else text, task=task)


@pytest.mark.parametrize("board", ["9x8", "10x9"])
@pytest.mark.parametrize("runs", ["4A$A2.A$.A", "2$2.5A$2.A$3.2A$3.A"])
def test_mcell_starts_where_golly_starts_it(board, runs):
    text = f"#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD {board}\n#WRAP 0\n#L {runs}\n"
    assert make_world(read(text)).advanced(12).cells().placed(0, 0) == golly.run_text(text, 12)


@pytest.mark.parametrize(
    "text", ["xq1_03_3/g3b2s", "xq1_03_3//2/3", "See https://example.org/object/xq1_03_3/g3b2s for more."]
)
def test_an_apgcode_in_layers_has_the_states_of_its_generations_rule(text):
    pattern = read(text)
    assert (pattern.rule.notation, pattern.notices) == ("/2/3", ())
    assert pattern.cells.window(pattern.cells.bounds).tolist() == [[2, 1], [2, 1]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("xq1_03_3", "a Generations rule"),
        ("xq1_3_3/g3b2s", "a state that /2/3 lacks"),
        ("xq1_3_/g3b2s", "letters"),
    ],
)
def test_a_wrong_apgcode_in_layers_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        read(text)
