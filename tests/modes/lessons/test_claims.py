"""What the lessons and the examples say of their cells, held to the oracle.

The words are put together from the oracle's results and then sought in the step. No number may be left over.
"""

import re
from itertools import count
from pathlib import Path

import pytest

from game.base.assets import asset_path
from game.life.cells import Cells
from game.modes.classroom import BOX, EXAMPLES
from game.modes.lessons.lesson_file import load_lessons
from tests import oracle

LESSONS = load_lessons(asset_path("lessons"))
PICTURES = {
    "block": "** **",
    "beehive": ".**. *..* .**.",
    "tub": ".*. *.* .*.",
    "boat": "**. *.* .*.",
    "eater": "**.. *.*. ..*. ..**",
    "blinker": "***",
    "toad": ".*** ***.",
    "beacon": "**.. **.. ..** ..**",
    "glider": ".*. ..* ***",
}
WAYS = {(1, 1): "Down and right", (-1, 1): "Down and left", (1, -1): "Up and right", (-1, -1): "Up and left"}


def corner(cells):
    return min(x for x, _ in cells), min(y for _, y in cells)


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def shape(cells):
    left, top = corner(cells)
    return frozenset(moved(cells, -left, -top))


def forms(picture):
    """Every phase, turned and mirrored."""
    phases = [oracle.run(Cells.from_picture(picture).points(), n) for n in range(4)]
    phases += [{(y, x) for x, y in cells} for cells in phases]
    return {shape({(a * x, b * y) for x, y in cells}) for cells in phases for a, b in WAYS}


NAMES = {form: name for name, picture in PICTURES.items() for form in forms(picture)}


def around(cell):
    return moved(oracle.AROUND, *cell)


def objects(cells):
    """The name of each group of touching cells, in reading order."""
    names, left = [], set(cells)
    while left:
        group = {min(left, key=lambda cell: cell[::-1])}
        while more := set().union(*map(around, group)) & left - group:
            group |= more
        names.append(NAMES.get(shape(group)))
        left -= group
    return names


class Run:
    """Some words, and the oracle's run of the cells that they speak of."""

    def __init__(self, cells, box, words):
        self.cells, self.box, self.words, self.checked = set(cells), box, words, []
        after = self.after(1)
        self.kept, self.dead, self.born = self.cells & after, self.cells - after, after - self.cells

    def after(self, generations):
        return oracle.run(self.cells, generations, box=self.box)

    def count(self, cell):
        return len(around(cell) & self.cells)

    def counts(self, cells):
        return {self.count(cell) for cell in cells}

    @property
    def fringe(self):
        """The empty cells that have any neighbors."""
        return set().union(*map(around, self.cells)) - self.cells

    def settles(self):
        """The first generation that comes back, and its period."""
        seen = [self.cells]
        while (cells := oracle.step(seen[-1], box=self.box)) not in seen:
            seen.append(cells)
        return seen.index(cells), len(seen) - seen.index(cells)

    def ending(self):
        start, period = self.settles()
        return "It dies out" if not self.after(start) else "It comes to rest" if period == 1 else "It blinks"

    def flight(self, generations):
        """How far the same shape has moved."""
        assert shape(self.after(generations)) == shape(self.cells)
        (x, y), (x0, y0) = corner(self.after(generations)), corner(self.cells)
        return x - x0, y - y0

    def first_lost_birth(self):
        return next(n for n in count(1) if self.after(n) != oracle.run(self.cells, n))

    def says(self, *phrases):
        assert [phrase for phrase in phrases if phrase not in self.words] == []
        self.checked += phrases

    def unchecked_numbers(self):
        words = self.words
        for phrase in sorted(self.checked, key=len, reverse=True):
            words = words.replace(phrase, "")
        return re.findall(r"\d+", words)


class Step(Run):
    def __init__(self, slide):
        self.question, self.film = slide.question, slide.film
        start = slide.film[0]
        super().__init__(
            start.grid, start.box, f"{slide.question.words if slide.question else ''} {slide.words}"
        )
        self.named = {label: cell for cell, label in start.labels.items()}
        self.marked = self.named.get("?")
        self.answered = False

    def answer(self, words):
        assert self.question.choices[self.question.right] == words
        self.answered = True

    def lettered(self):
        return [self.count(self.named[letter]) for letter in "ABC"]

    def only_letter_in(self, cells):
        (letter,) = (letter for letter, cell in self.named.items() if cell in cells)
        return letter

    def room(self):
        return sum(self.box.holds(*cell) for cell in around(self.marked))

    def shows_its_end(self):
        assert self.film[-1].generation - self.film[0].generation >= self.settles()[0]


def one(values):
    (value,) = values
    return value


def deciding_counts(alive):
    """The numbers of neighbors with which the middle cell is alive next."""
    middle = {(0, 0)} if alive else set()
    return [n for n in range(9) if (0, 0) in oracle.step({*oracle.AROUND[:n], *middle})]


FEWEST, MOST = deciding_counts(alive=True)
(PARENTS,) = deciding_counts(alive=False)
SLANTS = [way for way in oracle.AROUND if all(way)]


def neighbors(_, touching, live, empty, most, cornered, summary):
    touching.answer(f"{touching.room()} squares")
    touching.says(f"{touching.room() - len(SLANTS)} touch its sides and {len(SLANTS)} touch its corners")

    live.answer(f"{live.count(live.marked)} neighbors")
    assert len(moved(SLANTS, *live.marked) & live.cells) == 1

    assert empty.marked not in empty.cells
    empty.answer(f"{empty.count(empty.marked)} neighbors")
    empty.says(f"The other {len(empty.cells - around(empty.marked))} live cells")

    a, b, c = most.lettered()
    most.answer(f"Cell {max(most.named, key=lambda letter: most.count(most.named[letter]))}")
    most.says(f"A has {a}, B has {b} and C has {c}")
    assert around(most.named["B"]) & most.cells <= moved(SLANTS, *most.named["B"])

    cornered.answer(f"{cornered.room()} squares")
    cornered.says(f"The other {len(oracle.AROUND) - cornered.room()}")
    summary.says(f"the {summary.room()} squares")


def lonely_or_crowded(rule, lonely, crowded, three, square, pair, summary):
    rule.says(f"with {FEWEST} or {MOST} neighbors lives on")
    assert rule.marked in rule.kept

    for step in (lonely, crowded):
        step.answer("It dies" if step.marked in step.dead else "It lives on")
    lonely.says(f"only {lonely.count(lonely.marked)} neighbor", f"at least {FEWEST}")
    crowded.says(f"has {crowded.count(crowded.marked)} neighbors", f"no more than {MOST}")

    a, b, c = three.lettered()
    three.answer(f"Cell {three.only_letter_in(three.kept)}")
    three.says(f"A is crowded with {a}, and B is lonely with {b}. C has {c}")

    left, top = corner(square.cells)
    middle = left + 1, top + 1
    assert square.kept == moved(SLANTS, *middle)
    square.answer("The corners")
    square.says(f"are {len(square.cells)} live", f"corner has {one(square.counts(square.kept))}")
    square.says(
        f"sides have {one(square.counts(square.dead - {middle}))} and the middle has {square.count(middle)}"
    )

    assert not pair.after(1)
    pair.says(f"only {one(pair.counts(pair.cells))} neighbor")

    summary.says(f"needs {FEWEST} or {MOST} neighbors")


def births(rule, two, three, bend, slant, gone, both):
    rule.says(f"exactly {PARENTS} neighbors")
    assert rule.marked in rule.born

    two.answer("Yes" if two.marked in two.born else "No")
    two.says(f"has {two.count(two.marked)} neighbors", f"a birth needs {PARENTS}")
    assert FEWEST <= two.count(two.marked) <= MOST

    a, b, c = three.lettered()
    three.answer(f"Square {three.only_letter_in(three.born)}")
    three.says(f"A has exactly {a}. B has {b}", f"C has only {c}")

    bend.answer(f"{len(bend.born)} cell")
    assert around(one(bend.born)) >= bend.cells
    bend.says(f"all {len(bend.cells)} live")

    slant.answer(f"{len(slant.born)} cells" if slant.born else "None")
    slant.says(f"These {len(slant.cells)} cells", f"more than {max(slant.counts(slant.fringe))} neighbors")

    assert gone.ending() == "It dies out"
    gone.says(f"gone in {gone.settles()[0]} generations")
    gone.shows_its_end()

    both.says(f"with {FEWEST} or {MOST} neighbors lives on", f"with exactly {PARENTS} is born")
    assert (both.only_letter_in(both.kept), both.only_letter_in(both.born)) == ("A", "B")


def all_at_once(_, dying, born, first, second, tee, blinker):
    end, middle, other_end = sorted(dying.cells)
    assert dying.dead == {end, other_end}
    dying.answer("Both ends")
    dying.says(f"end has {one(dying.counts(dying.dead))} neighbor, and the middle has {dying.count(middle)}")

    assert born.born == moved({(0, -1), (0, 1)}, *middle)
    born.answer(f"{len(born.born)} cells")
    born.says(f"each have {one(born.counts(born.born))} neighbors")

    assert first.after(1) == {middle, *born.born}
    first.answer("An upright line")
    first.says(f"{len(first.born)} cells were born", f"generation {first.film[-1].generation}")

    assert second.after(1) == dying.cells
    second.answer("A flat line")
    second.says(f"generation {second.film[-1].generation}")

    tee.answer(f"{len(tee.after(1))} cells")
    tee.says(f"These {len(tee.cells)} cells", f"All {len(tee.kept)} live on, and {len(tee.born)} are born")
    assert len(tee.cells) == len(dying.cells) + 1

    assert (objects(blinker.cells), blinker.ending()) == (["blinker"], "It blinks")
    blinker.says(f"row of {len(blinker.cells)}")


def still_lifes(block, two, broken, row, four):
    assert (objects(block.cells), block.settles()) == (["block"], (0, 1))
    block.answer("It stays")
    block.says(f"live cell has {one(block.counts(block.cells))} neighbors", f"no empty cell has {PARENTS}")
    assert PARENTS not in block.counts(block.fringe)

    middle, hole = ((x, y + 3) for x, y in (two.named["A"], two.named["B"]))
    plus, tub = (around(cell) & two.cells for cell in (middle, hole))
    assert (objects(tub), oracle.step(tub), hole in two.after(1)) == (["tub"], tub, False)
    assert middle in two.dead
    assert len(plus) > MOST
    two.answer("Shape B")
    two.says(f"the hole has {two.count(hole)} neighbors")

    assert (objects(broken.after(1)), broken.settles()) == (["block"], (1, 1))
    broken.answer("It heals")
    broken.says(f"All {len(broken.cells)} live on, and {len(broken.born)} is born")

    start, _ = row.settles()
    row.answer(row.ending())
    row.says(f"A row of {len(PICTURES['blinker'])} blinks", f"a row of {len(row.cells)}?")
    row.says(
        f"generation {start} on",
        f"{len(row.after(start))} cells, called the {one(objects(row.after(start)))}",
    )
    row.shows_its_end()

    assert four.settles() == (0, 1)
    four.says("{}, {}, {} and {}.".format(*objects(four.cells)).capitalize())


def oscillators(blinker, toad, again, blocks, pulsar, forever):
    blinker.says(f"The {one(objects(blinker.cells))} takes {blinker.settles()[1]} generations")

    toad.answer(f"{len(toad.kept)} cells")
    toad.says(f"the {one(objects(toad.cells))}", f"its {len(toad.cells)} cells")
    toad.says(f"The {len(toad.dead)} in the middle are crowded", f"{len(toad.born)} others are born")
    assert min(toad.counts(toad.dead)) > MOST

    start, period = again.settles()
    again.answer("No" if start else "Yes")
    again.says(f"generation {period}, and again at {2 * period}. Its period is {period}")

    assert (blocks.settles(), blocks.born, min(blocks.counts(blocks.dead))) == ((0, 2), set(), MOST + 1)
    blocks.answer("They blink")
    blocks.says(f"The {len(blocks.dead)} cells that touch", f"the {one(objects(blocks.cells))}")

    start, period = pulsar.settles()
    pulsar.answer(f"{period} generations")
    pulsar.says(f"All {len(pulsar.cells)} cells are back at generation {period}, and again at {2 * period}")
    assert (start, forever.cells) == (0, pulsar.cells)


def the_glider(first, flying, mirrored, far, edge, block):
    first.answer(f"{len(first.dead)} cells")
    first.says(
        f"the {one(objects(first.cells))}", f"its {len(first.cells)} cells", f"{len(first.after(1))} again"
    )
    first.says(f"{len(first.dead)} die of loneliness, and {len(first.born)} are born")
    assert max(first.counts(first.dead)) < FEWEST
    assert shape(first.after(1)) != shape(first.cells)

    period = next(n for n in count(1) if shape(flying.after(n)) == shape(flying.cells))
    right, down = flying.flight(period)
    flying.answer(WAYS[right, down])
    flying.says(f"After {period} generations", f"{down} square down and {right} to the right")

    assert shape({(-x, y) for x, y in mirrored.cells}) == shape(first.cells)
    mirrored.answer(WAYS[mirrored.flight(period)])

    played = far.film[-1].generation
    squares = one(set(far.flight(played)))
    far.answer(f"{squares} squares")
    far.says(f"{down} square in {period} generations", f"get in {played}?", f"{squares} fours in {played}")

    edge.answer("It breaks")
    edge.says(f"At generation {played + edge.first_lost_birth()}", f"into a {one(objects(edge.after(99)))}")
    edge.shows_its_end()

    assert block.settles() == (0, 1)
    block.says(f"the {one(objects(block.cells))} has {one(block.counts(block.cells))} neighbors")


def crashes(both, builds, shifted, hook, eater):
    for crash in (both, builds, shifted, hook):
        crash.shows_its_end()
        assert crash.after(99) == oracle.run(crash.cells, 99), "The edge has a part in it"

    assert (objects(both.cells), both.ending()) == (["glider", "block"], "It dies out")
    both.answer("Nothing")
    both.says(f"By generation {both.settles()[0]}")

    builds.answer("Yes" if builds.after(99) else "No")
    builds.says(f"After {builds.settles()[0]} generations they have made a {one(objects(builds.after(99)))}")

    first = {(x, y) for x, y in builds.cells if x < 5}
    assert [objects(first), objects(builds.cells - first)] == [["glider"]] * 2
    assert shifted.cells == first | moved(builds.cells - first, 1, 0)
    made = one(objects(shifted.after(99)))
    shifted.answer(f"A {made}")
    shifted.says(
        "starts 1 square to the right", f"After {shifted.settles()[0]} generations there is a {made}"
    )

    left = hook.after(99)
    assert left < hook.cells
    assert any(not left <= hook.after(n) for n in range(20))
    hook.answer("The hook")
    hook.says(f"all its {len(left)} cells", f"called the {one(objects(left))}")
    assert (eater.cells, eater.settles()) == (left, (0, 1))


def surprises(five, six, seven, again, _):
    for row in (five, six, seven):
        row.answer(row.ending())
        row.says(f"How does a row of {len(row.cells)} end?")
        row.shows_its_end()
        assert row.after(99) == oracle.run(row.cells, 99), "The edge has a part in it"
    for length, ending in ((3, "blinks"), (4, "comes to rest")):
        assert Run({(x, 7) for x in range(5, 5 + length)}, BOX, "").ending() == f"It {ending}"
        five.says(f"row of {length} {ending}")
    for row in (five, seven):
        start, _ = row.settles()
        found = objects(row.after(start))
        row.says(f"From generation {start} on, it is {len(found)} {one(set(found))}s")
    six.says(f"grows to {max(len(six.after(n)) for n in range(20))} cells", f"generation {six.settles()[0]}")

    assert (again.cells, again.film[-1].grid) == (seven.cells, seven.film[-1].grid)
    again.answer("The same way")
    again.says(f"row of {len(again.cells)}")


def growing_forever(_, first, third, fourth, __):
    gun = first.cells
    period = next(n for n in count(1) if gun <= first.after(n))
    made = first.after(period) - gun
    first.answer(f"A {one(objects(made))}")
    first.says(f"has {len(gun)} cells", f"after {period} generations", f"All {len(gun)}", f"{len(made)} new")

    generation = third.film[-1].generation
    gliders = objects(first.after(generation) - gun)
    third.answer(f"{len(gliders)} {one(set(gliders))}s")
    third.says(
        f"generation {generation}", f"{len(gliders) * period // generation} every {period} generations"
    )
    third.says(f"{len(first.after(generation))} cells")

    generation = fourth.film[-1].generation
    cells = first.after(generation)
    assert cells == oracle.run(gun, generation) > gun
    fourth.answer(f"{len(cells)} cells")
    fourth.says(f"adds {len(made)} cells", f"generation {generation}", f"{len(gun)} in the gun")
    fourth.says(f"{len(cells - gun)} in the {len(objects(cells - gun))} gliders")


CLAIMS = (
    *(neighbors, lonely_or_crowded, births, all_at_once, still_lifes),
    *(oscillators, the_glider, crashes, surprises, growing_forever),
)
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)


@pytest.mark.parametrize(
    ("lesson", "claims"), list(zip(LESSONS, CLAIMS, strict=True)), ids=[c.__name__ for c in CLAIMS]
)
def test_every_answer_and_every_number_of_a_lesson_is_true(lesson, claims):
    steps = [Step(slide) for slide in lesson.slides[1:] if not slide.asking]
    claims(*steps)
    assert [step.words for step in steps if step.unchecked_numbers()] == []
    assert [step.words for step in steps if step.question and not step.answered] == []


@each_lesson
def test_every_cell_number_and_sign_on_the_grid_is_true(lesson):
    for slide in lesson.slides:
        start = slide.film[0]
        generations = [set(start.grid)]
        for frame in slide.film:
            if frame.generation - start.generation == len(generations):
                generations.append(oracle.step(generations[-1], box=start.box))
            assert frame.grid == generations[frame.generation - start.generation]
            run = Run(frame.grid, frame.box, frame.note)
            assert (frame.dying - run.dead, frame.born - run.born, frame.surviving - run.kept) == (set(),) * 3
            if frame.outlined and frame.note:
                totals = [run.count(cell) for cell in sorted(frame.outlined, key=frame.labels.get)]
                said = list(map(int, re.findall(r"\d", frame.note)))
                assert said == totals[: len(said)]
            elif not frame.outlined:
                assert frame.numbers == {cell: run.count(cell) for cell in frame.numbers}


@each_lesson
def test_a_step_that_goes_on_begins_with_the_cells_before(lesson):
    for slide, following in zip(lesson.slides, lesson.slides[1:], strict=False):
        if slide.asking or following.film[0].generation:
            assert following.film[0].grid == slide.film[-1].grid


def test_the_reminders_are_the_rules():
    assert [slide.rule for lesson in LESSONS for slide in lesson.slides if slide.rule] == [
        f"Lives on: {FEWEST} or {MOST} neighbors",
        f"Born: exactly {PARENTS} neighbors",
    ]


def test_the_word_generation_is_explained_where_it_first_comes():
    slides = (slide for lesson in LESSONS for slide in lesson.slides)
    first = next(slide for slide in slides if "generation" in slide.words or slide.film[-1].generation)
    assert "is called a generation" in first.words


def test_the_plans_worksheet_is_a_shape_that_no_lesson_shows():
    plan = " ".join((Path(__file__).parents[3] / "docs" / "classroom.md").read_text(encoding="utf-8").split())
    sheet = Run(EXAMPLES[int(re.search(r"press L, (\d) and W", plan)[1]) - 1].grid, BOX, plan)
    sheet.says(f"its {len(sheet.cells)} cells and of the {len(sheet.fringe)} empty ones")
    shown = {frame.grid for lesson in LESSONS for slide in lesson.slides for frame in slide.film}
    assert shape(sheet.cells) not in map(shape, filter(None, shown))


def test_the_examples_are_true_and_their_last_words_come_with_their_end():
    runs = [Run(example.grid, BOX, " ".join(example.words.values())) for example in EXAMPLES]
    rules, two, still, blinking, glider, small = runs
    for example, run in zip(EXAMPLES, runs, strict=True):
        start, period = run.settles()
        assert max(example.words) == (period if run is blinking else start)

    assert rules.first_lost_birth() in EXAMPLES[0].words
    left = rules.after(99)
    rules.says(f"After {rules.settles()[0]} generations only a {one(objects(left))} of {len(left)} cells")

    two.says(f"kept its {len(two.kept)} corners, and {len(two.born)} cells were born")
    two.says(f"{len(objects(two.after(99)))} {one(set(objects(two.after(99))))}s")

    assert still.counts(still.cells) == {FEWEST, MOST}
    still.says(f"has {FEWEST} or {MOST} neighbors and no empty cell has {PARENTS}")
    assert PARENTS not in still.counts(still.fringe)

    blinking.says(f"after {blinking.settles()[1]} generations")

    assert glider.first_lost_birth() in EXAMPLES[4].words
    glider.says(
        "After 4 generations", f"{glider.flight(4)[0]} square every 4", f"a {one(objects(glider.after(99)))}"
    )
    assert WAYS[glider.flight(4)] == "Down and right"

    start, period = small.settles()
    found = objects(small.after(start))
    small.says(
        f"These {len(small.cells)} cells change for {start} generations", f"every {period} generations"
    )
    small.says(f"{len(found)} {one(set(found))}s")
    assert [run.words for run in runs if run.unchecked_numbers()] == []
