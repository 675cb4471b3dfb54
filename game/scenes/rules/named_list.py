"""The list of named rules. The marked one plays beside it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.base.errors import InputError
from game.life.rules.named import NAMED_RULES, NamedRule
from game.scenes.rules.preview import MENU_COLUMNS, PreviewMenu
from game.scenes.rules.starts import Draft
from game.ui.context import Context
from game.ui.font import columns, shortened
from game.ui.transitions import Pop, Transition
from game.ui.widgets.menu import Heading, Item, Row

LONGEST_NOTE = 14


class NamedList(PreviewMenu):
    name = "named_rules"

    def __init__(
        self, context: Context, own: list[NamedRule], draft: Draft, take: Callable[[Draft], None]
    ) -> None:
        self.draft, self.take = draft, take
        self.entries: list[NamedRule | str] = (
            ["Your own", *own, "Built in", *NAMED_RULES] if own else [*NAMED_RULES]
        )
        super().__init__(
            context, "Named rules", [self._row(entry) for entry in self.entries], draft.pattern()
        )
        labels = [row.label if isinstance(row, Item) else None for row in self.menu.rows]
        if draft.name in labels:
            self.menu.mark(labels.index(draft.name))
        self._shown = -1
        self.update(0)

    def _row(self, entry: NamedRule | str) -> Row:
        if isinstance(entry, str):
            return Heading(entry)
        note = shortened(entry.notation, min(max(MENU_COLUMNS - 5 - columns(entry.name), 1), LONGEST_NOTE))
        return Item(entry.name, partial(self._choose, entry), note=note)

    def _choose(self, named: NamedRule) -> Transition:
        self.take(Draft.named(named))
        return Pop()

    def unbound_key(self, key: str) -> None:
        """A letter goes to the next rule that starts with it."""
        rows, index = self.menu.rows, self.menu.index
        for other in (*range(index + 1, len(rows)), *range(index)):
            if isinstance(rows[other], Item) and rows[other].label[:1].lower() == key:
                self.menu.mark(other)
                return

    def update(self, dt: float) -> Transition | None:
        entry = self.entries[self.menu.index]
        if self._shown != self.menu.index and isinstance(entry, NamedRule):
            self._shown = self.menu.index
            # A rule that was mistyped in the player's file is explained when it is chosen.
            with suppress(InputError):
                self.draft = Draft.named(entry)
                self.preview.show(self.draft.pattern())
        return super().update(dt)

    def captions(self) -> tuple[str, str]:
        return self.draft.captions
