"""A lesson as a value, and how long it takes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from game.modes.classroom import SIDE, Grid
from game.modes.lessons.film import Frame

# Autoplay's pace: that of a child of about eight reading aloud, and time for hands to go up.
WORDS_A_MINUTE = 100
THINKING_SECONDS = 10
LOOKING_SECONDS = 2
CARD_SECONDS = 4


class Question(NamedTuple):
    words: str
    choices: tuple[str, ...]
    right: int


@dataclass(frozen=True, eq=False)
class Slide:
    """One press of Next. A question makes two: one that asks, and one whose film and words answer."""

    words: str
    film: tuple[Frame, ...]
    question: Question | None = None
    asking: bool = False
    # With one, the slide is a title card.
    heading: str = ""
    # The rule that it teaches, in a few words that stay in sight afterwards.
    rule: str = ""
    # The phases of an oscillator that goes on after the film, from the film's last frame.
    phases: tuple[Grid, ...] = ()

    @cached_property
    def film_seconds(self) -> float:
        """Until its last frame."""
        return sum(frame.seconds for frame in self.film[:-1])

    @property
    def workable(self) -> bool:
        """Whether its cells fit the Classroom's own grid, and so a pupil's pencil."""
        box = self.film[0].box
        return max(box.width, box.height) <= SIDE

    def frame_at(self, seconds: float) -> Frame:
        for frame in self.film[:-1] if seconds < self.film_seconds else ():
            if (seconds := seconds - frame.seconds) < 0:
                return frame
        last = self.film[-1]
        if not self.phases:
            return last
        later = max(0, int((seconds - self.film_seconds) / last.seconds))
        return replace(last, grid=self.phases[later % len(self.phases)], generation=last.generation + later)

    @property
    def pause(self) -> float:
        """How long autoplay stays once the film is over."""
        if self.heading:
            return CARD_SECONDS
        choices = self.question.choices if self.question and self.asking else ()
        reading = 60 * len(" ".join((self.words, *choices)).split()) / WORDS_A_MINUTE
        return reading + (THINKING_SECONDS if self.asking else LOOKING_SECONDS)


class Lesson(NamedTuple):
    title: str
    about: str
    # The first is its title card.
    slides: tuple[Slide, ...]

    @property
    def seconds(self) -> float:
        """Under autoplay."""
        return sum(slide.film_seconds + slide.pause for slide in self.slides)

    @property
    def questions(self) -> list[Question]:
        return [slide.question for slide in self.slides if slide.question and slide.asking]
