"""The ladder: who they are, how they play and what they say."""

from typing import NamedTuple

from game.modes.duel.thinking import Manner


class Talk(NamedTuple):
    greeting: str
    # After a good move of its own, and after a good move against it.
    boasts: tuple[str, ...]
    groans: tuple[str, ...]
    won: str
    lost: str
    drawn: str


class Opponent(NamedTuple):
    # The record stores it under this, so it must not change.
    key: str
    name: str
    about: str
    manner: Manner
    talk: Talk


BLIP = Opponent(
    "blip",
    "Blip",
    "A blob that hatched this morning. It notices two moves, and takes the nicer one.",
    Manner(glance=2),
    Talk(
        "Hello! Are these for eating?",
        ("Did I do that?", "Wheee!", "I pressed a thing!"),
        ("Ooh, where did they go?", "That tickles!", "You are good at this!"),
        "I won? Is that good?",
        "Aww, you won. Again, again!",
        "We both won!",
    ),
)
CHOMP = Opponent(
    "chomp",
    "Chomp",
    "Always hungry. It snaps at the first few moves it sees, and would rather hurt you than grow.",
    Manner(glance=7, spite=3),
    Talk(
        "You look crunchy.",
        ("CHOMP!", "Tastes like glider.", "More! MORE!"),
        ("Hey! I was saving those!", "Ow, my tooth!", "Grrrr."),
        "Burp.",
        "I was not hungry anyway.",
        "Only half a lunch.",
    ),
)
MOSS = Opponent(
    "moss",
    "Moss",
    "A gardening frog. It weighs many moves and grows all it can, but sees only the next generation.",
    Manner(glance=40, love=2),
    Talk(
        "Mind the seedlings, dear.",
        ("Coming up nicely.", "A little water here...", "See how they grow!"),
        ("My poor petunias!", "Oh, weeds.", "That was my best bed!"),
        "A fine harvest. Tea?",
        "Well, there is always next spring.",
        "Half the garden each.",
    ),
)
HOOT = Opponent(
    "hoot",
    "Hoot",
    "An owl that tries every move and follows it for three generations. It forgets that you move too.",
    Manner(foresight=3),
    Talk(
        "I have seen how this ends.",
        ("As foretold.", "Wait for it...", "Whooo saw that coming? I did."),
        ("That was not in the stars.", "My feathers!", "Whooo taught you that?"),
        "I did tell you.",
        "I must have blinked.",
        "The stars were cloudy.",
    ),
)
DEEP_CELL = Opponent(
    "deep_cell",
    "Deep Cell",
    "A mainframe. It thinks of its move, your reply and its answer, and six generations from there.",
    Manner(foresight=6, widths=(12, 4)),
    Talk(
        "READY. INSERT OPPONENT.",
        ("AS COMPUTED.", "DELETING *.*", "YOUR ODDS: ROUNDED DOWN."),
        ("PARITY ERROR.", "RECOMPUTING.", "WHO WROTE THIS PROGRAM?"),
        "GAME OVER. HAVE A NICE DAY.",
        "ABORT, RETRY, FAIL?",
        "DIVIDE BY TWO.",
    ),
)
LADDER = (BLIP, CHOMP, MOSS, HOOT, DEEP_CELL)
