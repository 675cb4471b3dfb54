"""The player's place among the levels. The map and a level's screens share it."""

from collections.abc import Sequence

from game.modes.puzzles.campaign import Chapter, built_in_chapters, own_chapter
from game.modes.puzzles.level import Level
from game.modes.puzzles.progress import Progress
from game.ui.context import Context


class Journey:
    def __init__(self, context: Context, dropped: Level | None = None) -> None:
        context.writer.wait()
        self.progress = Progress(context.folders.home, context.store)
        own, problems = own_chapter(context.folders.home, dropped)
        self.chapters = [chapter for chapter in (*built_in_chapters(), own) if chapter.levels]
        self.levels = [level for chapter in self.chapters for level in chapter.levels]
        upcoming = self.next_in(self.levels)
        self.level = dropped or upcoming
        if notices := [*self.progress.notices, *problems]:
            context.complain(notices[0])

    def next_in(self, levels: Sequence[Level]) -> Level:
        """The first that is neither solved nor skipped, or else the first that is not solved."""
        records = {level: self.progress.of(level) for level in levels}
        return min(levels, key=lambda level: 2 if records[level].stars else records[level].skipped)

    @property
    def chapter(self) -> Chapter:
        return next(chapter for chapter in self.chapters if self.level in chapter.levels)

    @property
    def title(self) -> str:
        place = self.chapter.levels.index(self.level) + 1
        return (
            f"{self.level.chapter}-{place}  {self.level.name}" if self.chapter.built_in else self.level.name
        )

    def move(self, steps: int) -> None:
        self.level = self.levels[(self.levels.index(self.level) + steps) % len(self.levels)]

    def go_on(self) -> bool:
        """To the next level. False if that is in another chapter, which the map should show first."""
        last = self.level is self.chapter.levels[-1]
        if self.level is not self.levels[-1]:
            self.move(1)
        return not last
