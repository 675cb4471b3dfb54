"""Reads a rule in any of its spellings. What is not understood is refused, never run as Life."""

import re
from base64 import b64decode

from game.base.errors import InputError
from game.life.matrix import Matrix
from game.life.matrix_notation import parse_suffix, quoted
from game.life.rules.cubic import parse_cubic
from game.life.rules.history import LIFE_HISTORY
from game.life.rules.isotropic import Shape, letters
from game.life.rules.larger_notation import is_larger, parse_larger
from game.life.rules.mapped import MapRule
from game.life.rules.named import NAMED_RULES
from game.life.rules.rule import Rule
from game.life.rules.table import Neighborhood
from game.life.rules.ticks import Ticks, with_states
from game.life.rules.wolfram import RULE_COUNT, WolframRule

LONGEST_RULE = 2000
OTHER_NAMES = {
    "conway": "B3/S23",
    "conwayslife": "B3/S23",
    "gameoflife": "B3/S23",
    "b3s23history": "LifeHistory",
}
MAP_LENGTHS = {86: Neighborhood.MOORE, 22: Neighborhood.HEXAGONAL, 6: Neighborhood.VON_NEUMANN}

# Counts of neighbors with their letters. B, S, G, H and V are never among those letters.
COUNTS = r"(?:[0-9][-0-9ac-fi-rt-uw-z]*)?"
BIRTH, SURVIVAL, STATES = rf"(?P<birth>{COUNTS})", rf"(?P<survival>{COUNTS})", r"(?P<states>[0-9]+)"
SPELLINGS = (
    rf"b{BIRTH}(?:/?s{SURVIVAL})?(?:(?:/[cg]?|g){STATES})?",
    rf"s{SURVIVAL}(?:/?b{BIRTH})?(?:(?:/[cg]?|g){STATES})?",
    rf"[cg]{STATES}/?b{BIRTH}/?s{SURVIVAL}",
    rf"s?{SURVIVAL}/b?{BIRTH}(?:/[cg]?{STATES})?",
    rf"b{BIRTH}/{SURVIVAL}(?:/[cg]?{STATES})?",
    rf"{BIRTH}/s{SURVIVAL}(?:/[cg]?{STATES})?",
)


def parse_rule(text: str) -> Rule:
    """A rule without a matrix. Raises InputError."""
    # Text copied from a page or a word processor has odd spaces and dashes.
    plain = re.sub("[\u2010-\u2015\u2212]", "-", "".join(text.split()))
    if not plain:
        raise InputError("The rule is empty. Conway's Life is B3/S23.")
    try:
        rule = _parse(plain) if len(plain) <= LONGEST_RULE else None
    except InputError as cause:
        raise InputError(f"The rule {quoted(text)} is not valid: {cause}.") from None
    if rule is None:
        raise InputError(
            f"The rule {quoted(text)} is unknown. Known rules look like B3/S23, B2-a/S12, 345/2/4, "
            "R5,C0,M1,S34..58,B34..45,NM, W30, LifeHistory or, for a cube, 4555 and 3D4,5/5."
        )
    return rule


def parse_rule_and_matrix(text: str) -> tuple[Rule, Matrix | None]:
    """A rule, and the matrix if it ends in one of Golly's suffixes such as `:T30,20`. Raises InputError."""
    name, _, suffix = text.partition(":")
    rule = parse_rule(name)
    if not suffix.strip():
        return rule, None
    matrix = parse_suffix(suffix)
    rule.check_matrix(matrix)
    return rule, matrix


def _parse(text: str) -> Rule | None:
    names = {_bare(named.name): named.notation for named in NAMED_RULES} | OTHER_NAMES
    text = names.get(_bare(text), text)
    if text == LIFE_HISTORY.notation:
        return LIFE_HISTORY
    if ":" in text:
        raise InputError("a matrix cannot be given here")
    if text.startswith("MAP"):
        return _parse_map(text[3:])
    if re.fullmatch(r"[Ww][0-9]+", text):
        if int(text[1:]) >= RULE_COUNT:
            raise InputError(f"Wolfram's rules go from W0 to W{RULE_COUNT - 1}")
        return WolframRule(int(text[1:]))
    if cubic := parse_cubic(text):
        return cubic
    if is_larger(text):
        return parse_larger(text)
    return _parse_counts(re.sub(r"[_\\]", "/", text.lower()))


def _bare(name: str) -> str:
    return re.sub(r"[-_/ '\u2019]", "", name.lower().replace("&", "and"))


def _parse_map(text: str) -> Rule:
    for length, neighborhood in MAP_LENGTHS.items():
        if parts := re.fullmatch(rf"([A-Za-z0-9+/]{{{length}}})(?:==)?(?:/([0-9]+))?", text):
            return with_states(MapRule(b64decode(parts[1] + "=="), neighborhood), int(parts[2] or 2))
    raise InputError("MAP is followed by 86, 22 or 6 characters of base 64")


def _parse_counts(text: str) -> Rule | None:
    neighborhood = Neighborhood.MOORE
    # The neighborhood's letter ends the rule, or stands just before the number of states.
    if marked := re.fullmatch(r"(.*)([hv])(/[cg]?[0-9]+)?", text):
        text, neighborhood = marked[1] + (marked[3] or ""), Neighborhood(marked[2].upper())
    parts = next(filter(None, (re.fullmatch(spelling, text) for spelling in SPELLINGS)), None)
    if parts is None:
        return None
    birth, survival = (_shapes(parts[side] or "", neighborhood) for side in ("birth", "survival"))
    return Ticks(birth, survival, neighborhood, int(parts["states"] or 2)).rule()


def _shapes(text: str, neighborhood: Neighborhood) -> frozenset[Shape]:
    shapes: set[Shape] = set()
    for digit, marks in re.findall(r"([0-9])([^0-9]*)", text):
        count, named = int(digit), set(marks.removeprefix("-"))
        if count > neighborhood.size:
            raise InputError(f"a cell has at most {neighborhood.size} neighbors, not {count}")
        if named and neighborhood is not Neighborhood.MOORE:
            raise InputError("letters after a count work only with all eight neighbors, not with H or V")
        if "-" in named:
            raise InputError("a minus belongs right after a count, as in 2-a")
        if strangers := named - letters(count):
            raise InputError(f"there is no letter {min(strangers)} for {count} neighbors")
        chosen = named if named and not marks.startswith("-") else letters(count) - named
        shapes |= {(count, letter) for letter in chosen}
    return frozenset(shapes)
