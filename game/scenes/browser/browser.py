"""The browser: saved games and pattern files, in folders and archives."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.base.errors import GameError, InputError
from game.base.jobs import Job, Task
from game.base.text import safe_line
from game.commands import table as cmd
from game.formats.errors import RuleLineError
from game.formats.rules.extracting import RulesAloneError
from game.library.details import DetailReader
from game.library.listing import (
    Entry,
    Listing,
    Place,
    list_place,
    list_recent,
    open_entry,
    read_recent,
    typed_entry,
)
from game.life.saved_game import SavedGame
from game.scenes.browser.cards import draw_closer_look, draw_row
from game.scenes.browser.places import remember_place, remembered_place, tab_places
from game.scenes.notes.reader import NotesScene
from game.scenes.rules.keeping import keep_or_refuse
from game.storage.files import delete_file
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.dialogs import Confirm, ProgressDialog
from game.ui.font import shortened
from game.ui.frames import button_rect, draw_button, draw_page
from game.ui.hints import Hint, Hints
from game.ui.picker_scene import PickerScene
from game.ui.scene import Push
from game.ui.transitions import Begin, Bindings, Pop, Transition

# In seconds: how long a frame waits for a folder's names, and for the details of its files.
LISTING_WAIT = 0.02
DETAILS_WAIT = 0.004


class BrowserScene(PickerScene[Entry]):
    name = "browser"
    groups = ("browser", "picker", "text", "notes")
    aside_share = 0.36
    item_size = (1000, 2.2)
    invitation = "Type a name, a path, or words to search"

    def __init__(
        self, context: Context, title: str = "Open", on_pick: Callable[[SavedGame], Transition | None] = Begin
    ) -> None:
        """`on_pick` may refuse with GameError. What it returns is applied once the browser has gone."""
        self.places = tab_places(context)
        super().__init__(context, list(self.places))
        self.title = title
        self.on_pick = on_pick
        self.details = DetailReader(context.rule_folders)
        self.listing = Listing()
        self.place: Place | None = None
        self._reading: Job[Listing] | None = None
        self._to_mark: Entry | None = None
        # Why the place could not be listed.
        self._problem = ""
        # Until it has been listed.
        self._remembered = remembered_place(context)
        places = list(self.places.values())
        self.tab = places.index(self._remembered) if self._remembered and self._remembered in places else 0
        self.go(self._remembered or places[0])

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            cmd.LEAVE_FOLDER: self.leave_folder,
            cmd.ENTER_FOLDER: self.enter_folder,
            cmd.DELETE_FILE: self.delete_file,
            cmd.LIST_AGAIN: self.list_again,
            cmd.NOTES: self.read_comments,
        }

    # Going places

    def open_tab(self, tab: int) -> None:
        self.tab = tab
        self.go(self.places[self.tabs[tab]])

    def go(self, place: Place | None, mark: Entry | None = None) -> None:
        self.removed()
        self.place, self.listing, self._to_mark = place, Listing(), mark
        self._problem, self._reading = "", Job(self._lister(place))
        self.clear_query()
        self.refill()
        self._take_listing(LISTING_WAIT)

    def _lister(self, place: Place | None) -> Callable[[Task], Listing]:
        if place is None:
            recent, notice = read_recent(self.context.folders.home)
            if notice:
                self.context.complain(notice)
            return lambda task: list_recent(recent)
        if place.path == self.context.folders.saves and not os.path.lexists(place.path):
            return lambda task: Listing()
        return partial(list_place, place)

    def _take_listing(self, seconds: float) -> None:
        if self._reading and self.context.finished(self._reading, seconds):
            job, self._reading = self._reading, None
            remembered, self._remembered = self._remembered, None
            try:
                self.listing = job.result()
            except GameError as error:
                if remembered and remembered == self.place:
                    # It has gone, or is on a disk that is not there now.
                    self.tab = 0
                    self.go(Place(self.context.folders.saves))
                    return
                self._problem = safe_line(str(error))
                self.context.sound("error")
            self.refill(self._to_mark)

    def _go_into(self, place: Place) -> None:
        remember_place(self.context, place)
        self.go(place)

    def leave_folder(self) -> None:
        if self.field.text:
            self.field.move_caret(-1)
        else:
            self._go_up()

    def _go_up(self) -> None:
        place = self.place
        if place is None or place.parent == place:
            self.context.notify("There is no folder above this")
        else:
            left = Entry(place.path, place.name, True, place.member) if place.member else Entry.at(place)
            self.go(place.parent, left)

    def enter_folder(self) -> None:
        if self.field.text and not self.aimed:
            self.field.move_caret(1)
        elif self.marked and self.marked.holds_files:
            self._go_into(self.marked.place)

    def list_again(self) -> None:
        self.go(self.place, self.marked)
        self.context.notify("The list is up to date")

    def find(self, query: str) -> Sequence[Entry]:
        found, exact = self.listing.search(query), query and self.listing.named(query)
        return [exact, *(entry for entry in found if entry is not exact)] if exact else found

    # Files

    def pick(self) -> Transition | None:
        entry = self._meant() if self.query and not self.aimed else self.marked
        if entry is None:
            raise InputError("Type the name of a saved game, or the path of a file.")
        if entry.holds_files:
            self._go_into(entry.place)
            return None
        context = self.context
        load = partial(
            open_entry,
            context.folders.home,
            entry,
            memory_mb=context.options.memory_mb,
            rule_folders=context.rule_folders,
        )

        def opened(game: SavedGame) -> Transition:
            transition = self.on_pick(game)
            if self.place:
                remember_place(self.context, entry.place.parent)
            return Pop(transition)

        return Push(ProgressDialog(context, f"Opening {safe_line(entry.name)}", load, opened, self._refuse))

    def read_comments(self) -> Transition:
        context, entry = self.context, self.marked
        if entry is None or entry.holds_files:
            raise InputError("Mark a saved game or a pattern first.")
        load = partial(entry.load, memory_mb=context.options.memory_mb, rule_folders=context.rule_folders)

        def show(game: SavedGame) -> Transition:
            return Push(NotesScene(context, game.pattern.name, game.pattern.comments))

        return Push(ProgressDialog(context, f"Reading {safe_line(entry.name)}", load, show))

    def _meant(self) -> Entry:
        """A typed name is a file's own name if it can be, and else a search."""
        if exact := self.listing.named(self.query):
            return exact
        try:
            return typed_entry(self.query, self.place, self.context.folders)
        except InputError:
            if self.marked is None:
                self.field.select_text()
                raise
            return self.marked

    def _refuse(self, error: GameError) -> Transition | None:
        self.field.select_text()
        if isinstance(error, RulesAloneError) or (isinstance(error, RuleLineError) and error.wanted):
            return keep_or_refuse(self.context, error)
        self.context.complain(str(error))
        return None

    def delete_file(self) -> Transition | None:
        if not self.aimed and (self.field.selected or self.field.caret < len(self.field.text)):
            return self.edit_query(self.field.erase_after)
        return self._ask_to_delete()

    def _ask_to_delete(self) -> Transition:
        entry = self.marked
        if entry is None:
            raise InputError("There is no file here to delete.")
        if entry.member or (entry.holds_files and not entry.is_archive):
            what = "in an archive" if entry.member else "a folder"
            raise InputError(f"Only files can be deleted here, and {entry.name} is {what}.")
        self.context.system.check_replace(entry.place.path)
        question = f"Delete {safe_line(entry.name)} for good? (Y/N)"
        return Push(Confirm(self.context, question, partial(self._delete, entry)))

    def _delete(self, entry: Entry) -> None:
        try:
            delete_file(entry.place.path)
        except GameError as error:
            self.context.complain(str(error))
            return
        index = self.grid.index
        self.listing = Listing(other for other in self.listing.search() if other != entry)
        self.refill()
        self.grid.mark(index)
        self.view_changed()
        self.context.notify(f"Deleted {entry.name}")

    # Time and drawing

    def view_changed(self) -> None:
        wanted = [self.items[index] for index in (self.grid.index, *self.grid.visible)] if self.items else []
        self.details.read(wanted, None if self.context.blocking else DETAILS_WAIT)

    def update(self, dt: float) -> None:
        self._take_listing(0)
        self.view_changed()

    def revealed(self) -> None:
        """A rule that was dropped meanwhile may be the one that a file lacked."""
        super().revealed()
        self.details.forget_problems()

    def removed(self) -> None:
        self.details.forget()
        if self._reading:
            self._reading.stop()

    def frame_key(self) -> object:
        return self.context.blink, self.details.revision, self._reading is None

    def hints(self) -> Hints:
        up = [Hint(cmd.LEAVE_FOLDER, "Folder above", "←")] if self.place and not self.field.text else []
        move, tab = Hint(cmd.PICK_DOWN, "Move", "↑↓"), Hint(cmd.NEXT_TAB, "Next place")
        return (cmd.PICK, move, cmd.BACK, tab, *up, cmd.DELETE_FILE, cmd.NOTES)

    def state(self) -> dict[str, object]:
        return {"marked": self.marked.name if self.marked else "", "files": len(self.items)}

    def draw(self, canvas: Canvas) -> None:
        room = canvas.metrics.width // canvas.column - len(self.title) - 5
        where = safe_line(str(self.place or "The files that were opened or saved last"))
        draw_page(canvas, self.title, shortened(where, room, keep_end=True))
        places = list(self.places.values())
        self.draw_picker(canvas, places.index(self.place) if self.place in places else None, self._if_empty())
        if self.marked:
            self._draw_aside(canvas, self.marked)

    def draw_item(self, canvas: Canvas, item: Entry, rect: Rect, marked: bool) -> None:
        draw_row(canvas, item, self.details.known.get(item), rect, marked)

    def _draw_aside(self, canvas: Canvas, entry: Entry) -> None:
        aside = self.layout.aside
        button = button_rect(canvas, (aside.width - canvas.column) // 2, bottomleft=aside.bottomleft)
        draw_button(canvas, button, "Open", self._pick_marked, marked=True)
        if not entry.member and (entry.is_archive or not entry.holds_files):
            draw_button(canvas, button.move(aside.width - button.width, 0), "Delete", self._ask_to_delete)
        above = aside.move_to(height=button.top - aside.top)
        draw_closer_look(
            canvas, entry, self.details.known.get(entry), above, self.context.keymap.label(cmd.NOTES)
        )

    def _pick_marked(self) -> Transition | None:
        self.aimed = True
        return self.pick()

    def _if_empty(self) -> str:
        if self._reading:
            return "Reading the folder…"
        if self._problem and not self.query:
            return self._problem
        if self.query:
            return "No name here has those words.\nIf it is a path, Enter opens it."
        if self.place == Place(self.context.folders.saves):
            return "There are no saved games yet.\nS saves one while it plays.\n\nTab looks in other places."
        return "There are no patterns here." if self.place else "No file has been opened yet."
