"""A lesson as a value, and how long it takes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.modes.lessons.film import Frame

# Autoplay's pace: that of a child of about eight reading aloud, and time for hands to go up.
WORDS_A_MINUTE = 100
THINKING_SECONDS = 10
LOOKING_SECONDS = 2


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

    @cached_property
    def film_seconds(self) -> float:
        """Until its last frame."""
        return sum(frame.seconds for frame in self.film[:-1])

    def frame_at(self, seconds: float) -> Frame:
        for frame in self.film[:-1] if seconds < self.film_seconds else ():
            if (seconds := seconds - frame.seconds) < 0:
                return frame
        return self.film[-1]

    @property
    def pause(self) -> float:
        """How long autoplay stays once the film is over."""
        choices = self.question.choices if self.question and self.asking else ()
        reading = 60 * len(" ".join((self.words, *choices)).split()) / WORDS_A_MINUTE
        return reading + (THINKING_SECONDS if self.asking else LOOKING_SECONDS)


class Lesson(NamedTuple):
    title: str
    about: str
    slides: tuple[Slide, ...]

    @property
    def seconds(self) -> float:
        """Under autoplay."""
        return sum(slide.film_seconds + slide.pause for slide in self.slides)

    @property
    def questions(self) -> list[Question]:
        return [slide.question for slide in self.slides if slide.question and slide.asking]
