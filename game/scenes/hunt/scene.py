"""The Hunt's screen: soups flash by on the left, and what they leave is held up on the right."""

from functools import partial

from pygame import Rect

from game.base.errors import InputError
from game.base.numbers import brief
from game.board.portrait import beat_of
from game.commands import table as cmd
from game.life.saved_game import SavedGame
from game.modes.guide.sightings import APGCODE, FromSoups, Sighting, Where
from game.scenes.guide.fanfare import Fanfare
from game.scenes.guide.guide import GuideScene, find_the_way_back
from game.scenes.guide.portraits import draw_tag
from game.scenes.hunt import panels
from game.scenes.hunt.choosing import HuntRuleMenu, SymmetryMenu, offer_change
from game.scenes.hunt.haul import LONGEST_SHELF, Feat, Haul, Prize, object_prize
from game.scenes.hunt.hunter import Hunter, empty_haul, new_seed
from game.scenes.hunt.layout import Layout
from game.scenes.hunt.mark import Mark
from game.scenes.hunt.pots import Pot, Stove
from game.scenes.hunt.shelves import Handlers, draw_shelf
from game.scenes.hunt.stills import Stills
from game.search.seeds import checked_seed
from game.search.soups import Soups
from game.ui.canvas import Canvas, Pointer
from game.ui.confetti import draw_confetti
from game.ui.context import Context
from game.ui.dialogs import Ask
from game.ui.frames import draw_page
from game.ui.hints import Hint, Hints
from game.ui.scene import Push, Scene
from game.ui.transitions import Begin, Bindings, Perform, Transition

SUMMARY = "Random soups run to their end, and what they leave is counted."
SEED_HELP = "Any text. The same seed gives the same soups, on any computer."
FULL = "This hunt has found all that it can hold."
# The counter closes this many times its distance to the true count in a second.
ROLL = 5.0
# A long life plays at full speed, but a find's soup may be over in a hundred generations.
FIND_DELAY = 1
# The cells around a soup on the card, and the generations after which it starts again there.
CARD_RIM, CARD_GENERATIONS = 16, 400


class HuntScene(Scene):
    name = "hunt"
    groups = ("hunt",)

    def __init__(self, context: Context, haul: Haul) -> None:
        super().__init__(context)
        self._stills = Stills()
        self._set_up(haul)
        self.resized()

    def _set_up(self, haul: Haul) -> None:
        self.hunter, self.mark, self.fanfare = Hunter(self.context, haul), Mark(), Fanfare(self.context)
        self.soups = haul.result.findings.soups
        self.stove = Stove(self.soups, haul.result.next_number)
        self._counter = float(haul.result.findings.count)
        # The soup that plays on the card.
        self._pot: tuple[Prize, Pot] | None = None

    def bindings(self) -> Bindings:
        context = self.context
        return {
            **super().bindings(),
            **cmd.MOVE_MARK.to(self.move),
            cmd.SHELF_BACK: lambda: self.move(-self._page, 0),
            cmd.SHELF_ON: lambda: self.move(self._page, 0),
            cmd.SHELF_START: lambda: self.move(-LONGEST_SHELF, 0),
            cmd.PLAY_SOUP: lambda: self.play(self._marked()),
            cmd.SHOW_WHERE: self.show_where,
            cmd.PAUSE_HUNT: self.pause,
            cmd.NEW_SEED: lambda: self._take_seed(new_seed(context, self.soups.seed)),
            cmd.TYPE_SEED: lambda: Push(Ask(context, "Seed", self._take_seed, self.soups.seed, SEED_HELP)),
            cmd.HUNT_SYMMETRY: lambda: Push(SymmetryMenu(context, self.soups, self.change_to)),
            cmd.HUNT_RULE: lambda: Push(HuntRuleMenu(context, self.soups, self.change_to)),
            cmd.HUNT_GUIDE: self.open_guide,
        }

    @property
    def rules_summary(self) -> str:
        return SUMMARY

    def entered(self) -> None:
        self.hunter.start()

    def removed(self) -> None:
        self.hunter.stop()

    def resized(self) -> None:
        self.layout = Layout.of(self.context.metrics)

    # The search

    def pause(self) -> None:
        if self.hunter.haul.full:
            raise InputError(f"{FULL} {self.context.keymap.label(cmd.NEW_SEED)} starts a new one.")
        self.context.sound("toggle")
        if self.hunter.running:
            self.fanfare.announce(self.hunter.stop())
        else:
            self.hunter.start()

    def _take_seed(self, seed: str) -> Transition | None:
        return self.change_to(self.soups._replace(seed=checked_seed(seed)))

    def change_to(self, soups: Soups) -> Transition | None:
        context = self.context
        if soups == self.soups:
            context.notify("The hunt goes on as it was")
            return None

        def start() -> None:
            self.hunter.stop()
            self._set_up(empty_haul(soups))
            self.hunter.start()
            context.sound("choose")

        return offer_change(context, self.hunter.haul.result, soups, start)

    def open_guide(self) -> Transition:
        self.hunter.enter()
        return Push(GuideScene(self.context, self.soups.rule))

    def update(self, dt: float) -> None:
        context, hunter, calm = self.context, self.hunter, self.context.settings.calm
        self.fanfare.announce(hunter.update())
        self.fanfare.update()
        behind = hunter.findings.count - self._counter
        rolling = hunter.running and not calm and behind > 1
        self._counter += behind * min(1.0, ROLL * dt) if rolling else behind
        if hunter.running:
            self.stove.update(dt, hunter.haul.result.next_number, calm)
        if hunter.running or self.mark.prize is None:
            news = self.fanfare.shown and object_prize(hunter.findings, self.fanfare.shown.apgcode)
            self.mark.tour(hunter.haul.shelves, news, context.clock)
        if not calm and (pot := self._card_pot()):
            pot.boil(dt)

    # The prizes

    @property
    def _page(self) -> int:
        place = self.layout.shelves[self.mark.place(self.hunter.haul.shelves)[0]]
        return place.across * place.down

    def _marked(self) -> Prize:
        if self.mark.prize is None:
            raise InputError("Nothing is found yet.")
        return self.mark.prize

    def move(self, dx: int, dy: int) -> None:
        self._marked()
        self.context.sound("move")
        self.mark.move(self.hunter.haul.shelves, self.layout.shelves, dx, dy, self.context.clock)

    def point_at(self, prize: Prize) -> None:
        self.mark.put(prize, self.context.clock)

    def pointer(self, event: Pointer) -> None:
        if event.kind == "wheel" and self.mark.prize:
            self.move(-event.delta[1], 0)

    def _leave_for(self, prize: Prize) -> None:
        """Its kind is entered first, or the game would take it for a find of its own."""
        self.point_at(prize)
        self.hunter.enter()

    def play(self, prize: Prize) -> Transition:
        self._leave_for(prize)
        self.context.sound("choose")
        back = self.context.key_for(cmd.BACK)
        self.context.notify(f"Soup {self.soups.name(prize.number)}. {back} leads back to the hunt.")
        delay = FIND_DELAY if prize.feat is Feat.OBJECT else 0
        return Begin(SavedGame(self.soups.pattern(prize.number), delay=delay), stay=True, follow=True)

    def show_where(self) -> Transition:
        prize, rule = self._marked(), self.soups.rule
        if not APGCODE.fullmatch(prize.apgcode):
            return self.play(prize)
        self._leave_for(prize)
        source = FromSoups(self.soups, {prize.apgcode: prize.number})
        sighting = Sighting(rule, self.context.today, Where.HUNT, source)
        return find_the_way_back(self.context, prize.apgcode, sighting)

    def _card_pot(self) -> Pot | None:
        if (prize := self.mark.prize) is None or prize.feat is Feat.OBJECT:
            return None
        if self._pot is None or self._pot[0] != prize or self._pot[1].generation > CARD_GENERATIONS:
            self._pot = prize, Pot(self.soups, prize.number, CARD_RIM)
        return self._pot[1]

    # Showing

    def frame_key(self) -> object:
        context = self.context
        if not context.settings.calm and (self.hunter.running or self._card_pot()):
            return context.clock
        return self._counter, self.stove.poured, self.mark.prize, self.fanfare.frame_key(), beat_of(context)

    def hints(self) -> Hints:
        pause = cmd.PAUSE_HUNT if self.hunter.running else Hint(cmd.PAUSE_HUNT, "Go on")
        settings = cmd.NEW_SEED, cmd.TYPE_SEED, cmd.HUNT_SYMMETRY, cmd.HUNT_RULE
        move = Hint(cmd.MOVE_MARK.right, "Move", "←↑↓→")
        others = (*settings, cmd.HUNT_GUIDE, cmd.SHOW_WHERE, cmd.HELP, move, cmd.BACK)
        return others if self.hunter.haul.full else (pause, *others)

    def state(self) -> dict[str, object]:
        found, prize = self.hunter.findings, self.mark.prize
        return {
            "seed": self.soups.seed,
            "symmetry": self.soups.symmetry,
            "hunt_rule": self.soups.rule.notation,
            "hunting": self.hunter.running,
            "soups": found.count,
            "kinds": len(found.objects),
            "held_up": prize and [prize.apgcode, self.soups.name(prize.number)],
        }

    def draw(self, canvas: Canvas) -> None:
        layout, haul, stills = self.layout, self.hunter.haul, self._stills
        stills.beat = beat_of(self.context)
        draw_page(canvas, "Hunt")
        panels.draw_settings(canvas, self.soups)
        self._draw_stove(canvas, layout.stove)
        count, seconds = haul.result.findings.count, haul.result.seconds
        speed = f", {brief(round(count / seconds))} a second" if seconds and self.hunter.running else ""
        panels.draw_counter(canvas, layout.counter, round(self._counter), speed)
        panels.draw_tally(canvas, layout.tally, haul, stills)
        for shelf, place in enumerate(layout.shelves):
            draw_shelf(
                canvas, haul, shelf, place, self.mark.prize, stills, Handlers(self.play, self.point_at)
            )
        if fresh := len(self.context.guide.fresh):
            words = f"{self.context.keymap.label(cmd.HUNT_GUIDE)}: {brief(fresh)} new in your guide"
            drawn = canvas.label(words, layout.shelves[0].heading, canvas.theme.hot, "center")
            canvas.zone(drawn, partial(Perform, cmd.HUNT_GUIDE))
        self._draw_card(canvas, layout.card)

    def _draw_stove(self, canvas: Canvas, rect: Rect) -> None:
        theme, full = canvas.theme, self.hunter.haul.full
        self.stove.draw(canvas, rect)
        canvas.outline(rect, theme.frame)
        canvas.zone(rect, partial(Perform, cmd.NEW_SEED if full else cmd.PAUSE_HUNT))
        if self.hunter.running:
            return
        canvas.tint(rect, theme.ground, 0.7)
        drawn = canvas.label("Full!" if full else "Paused", rect, theme.hot, "center", 2)
        if full:
            words = f"{self.context.keymap.label(cmd.NEW_SEED)} starts a new hunt"
            canvas.label(words, rect.move_to(top=drawn.bottom, height=canvas.line), align="center")

    def _draw_card(self, canvas: Canvas, card: Rect) -> None:
        if (prize := self.mark.prize) is None:
            panels.draw_empty_card(canvas, card)
            return
        key = self.context.key_for(cmd.PLAY_SOUP)
        picture = panels.draw_card(
            canvas, card, prize, self.hunter.findings, self._stills, self._card_pot(), key
        )
        if (news := self.fanfare.shown) and news.apgcode == prize.apgcode:
            draw_tag(canvas, picture, "NEW!")
            if self.fanfare.cheering:
                draw_confetti(canvas, card, self.context.clock - self.mark.since)
