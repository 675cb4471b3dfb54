"""A class going through the lessons: where it is, what it has guessed, and autoplay."""

from collections.abc import Sequence

from game.modes.lessons.film import Frame
from game.modes.lessons.lesson import Lesson, Question, Slide

CLOSING_WORDS = "Now draw a shape of your own!"


class Course:
    """Next and Back lead from the end of one lesson to the start of another, so a clicker is enough."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.lessons = lessons
        # It follows the last lesson's last slide.
        self._closing = Slide(CLOSING_WORDS, (lessons[-1].slides[-1].film[-1].bare,), heading="The end")
        self.number = self.place = 0
        self.begun = False
        # On this slide: how long its film has run, and how long autoplay has waited since.
        self._played = self._waited = 0.0
        self.autoplay = False
        self._guesses: dict[Question, int] = {}

    @property
    def lesson(self) -> Lesson:
        return self.lessons[self.number]

    @property
    def slide(self) -> Slide:
        return self._closing if self.finished else self.lesson.slides[self.place]

    @property
    def finished(self) -> bool:
        """Whether it is on the closing slide."""
        return self.place == len(self.lesson.slides)

    @property
    def rules(self) -> list[str]:
        """Those that the slides before this one teach, whether the class has seen them or not."""
        earlier = [slide for lesson in self.lessons[: self.number] for slide in lesson.slides]
        return [slide.rule for slide in (*earlier, *self.lesson.slides[: self.place]) if slide.rule]

    @property
    def frame(self) -> Frame:
        return self.slide.frame_at(self._played)

    @property
    def playing(self) -> bool:
        """Whether the slide's film is still running."""
        return self._played < self.slide.film_seconds

    @property
    def revealed(self) -> bool:
        """Whether the words of an answer are due. They wait for its film, which they would give away."""
        return self.slide.question is not None and not self.slide.asking and not self.playing

    @property
    def at_lessons_end(self) -> bool:
        return self.place == len(self.lesson.slides) - 1

    @property
    def midway(self) -> bool:
        return 0 < self.place < len(self.lesson.slides) - 1

    @property
    def next_lesson(self) -> Lesson | None:
        return self.lessons[self.number + 1] if self.number + 1 < len(self.lessons) else None

    @property
    def guess(self) -> int | None:
        return self._guesses.get(self.slide.question) if self.slide.question else None

    @property
    def share_waited(self) -> float:
        """Of autoplay's pause on this slide."""
        return self._waited / self.slide.pause

    def marks(self, lesson: Lesson) -> list[bool]:
        """For each of its questions that has a guess, whether that is right."""
        return [self._guesses[asked] == asked.right for asked in lesson.questions if asked in self._guesses]

    def begin(self, number: int) -> None:
        """Afresh, with its guesses forgotten."""
        self.begun = True
        self._turn_to(number, 0)
        for question in self.lesson.questions:
            self._guesses.pop(question, None)

    def _turn_to(self, number: int, place: int) -> None:
        self.number, self.place = number, place
        self.replay()

    def replay(self) -> None:
        self._played = self._waited = 0.0

    def choose(self, choice: int) -> None:
        """Makes a guess at the question that is being asked. Next then shows the answer."""
        assert self.slide.question
        self._guesses[self.slide.question] = choice

    def forward(self) -> bool:
        """False at the very end. An answer's film is ended first, so that its words are never skipped."""
        if self.finished:
            return False
        if self.playing and self.slide.question:
            self._played = self.slide.film_seconds
        elif self.at_lessons_end and self.next_lesson:
            self.begin(self.number + 1)
        else:
            self._turn_to(self.number, self.place + 1)
            self.autoplay &= not self.finished
        return True

    def backward(self) -> bool:
        """To the slide before, as it was left. False at the very start."""
        if self.place:
            self._turn_to(self.number, self.place - 1)
        elif self.number:
            self._turn_to(self.number - 1, len(self.lessons[self.number - 1].slides) - 1)
        else:
            return False
        self._played = self.slide.film_seconds
        return True

    def switch_autoplay(self) -> None:
        self.autoplay, self._waited = not self.autoplay, 0.0

    def tick(self, seconds: float, calm: bool) -> None:
        """With `calm`, an oscillator rests when its film is over."""
        waiting = self.autoplay and not self.playing
        self._played += seconds
        if calm:
            self._played = min(self._played, self.slide.film_seconds)
        if waiting:
            self._waited += seconds
            if self.share_waited >= 1 and not self.forward():
                self.autoplay = False
