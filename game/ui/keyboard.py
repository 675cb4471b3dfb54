"""Key events to key names such as `ctrl+z`, and back."""

import pygame

from game.base.errors import InputError

NAMED_KEYS = {
    "escape": pygame.K_ESCAPE,
    "return": pygame.K_RETURN,
    "space": pygame.K_SPACE,
    "backspace": pygame.K_BACKSPACE,
    "tab": pygame.K_TAB,
    "delete": pygame.K_DELETE,
    "insert": pygame.K_INSERT,
    "up": pygame.K_UP,
    "down": pygame.K_DOWN,
    "left": pygame.K_LEFT,
    "right": pygame.K_RIGHT,
    "home": pygame.K_HOME,
    "end": pygame.K_END,
    "pageup": pygame.K_PAGEUP,
    "pagedown": pygame.K_PAGEDOWN,
    "break": pygame.K_PAUSE,
    "kpenter": pygame.K_KP_ENTER,
    "kp+": pygame.K_KP_PLUS,
    "kp-": pygame.K_KP_MINUS,
    "kp*": pygame.K_KP_MULTIPLY,
    "kp/": pygame.K_KP_DIVIDE,
    "kp.": pygame.K_KP_PERIOD,
    **{f"kp{digit}": getattr(pygame, f"K_KP{digit}") for digit in range(10)},
    **{f"f{number}": getattr(pygame, f"K_F{number}") for number in range(1, 13)},
}
KEY_NAMES = {code: name for name, code in NAMED_KEYS.items()}
ALIASES = {
    "esc": "escape",
    "enter": "return",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "del": "delete",
    "pause": "break",
    "plus": "+",
    "minus": "-",
    "kp_enter": "kpenter",
    "kp_plus": "kp+",
    "kp_minus": "kp-",
}
MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT, "shift": pygame.KMOD_LSHIFT}
# SDLK_CANCEL, for which pygame has no name.
SDL_CANCEL = 1 << 30 | 155

# What a US keyboard has at each place, for layouts whose own letters are not Latin.
US_KEYS = {
    **{pygame.KSCAN_A + index: letter for index, letter in enumerate("abcdefghijklmnopqrstuvwxyz")},
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
US_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))


def key_name(event: pygame.Event) -> str | None:
    """The name of a KEYDOWN, the same under Caps Lock, Num Lock and any layout."""
    symbol = event.unicode if _is_symbol(event.unicode) else ""
    third_level = _with_altgr(event)
    ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not third_level
    alt = bool(event.mod & pygame.KMOD_ALT) and not third_level
    shift = bool(event.mod & pygame.KMOD_SHIFT)
    if event.key in KEY_NAMES:
        base = KEY_NAMES[event.key]
    elif ctrl and event.key in (pygame.K_SCROLLLOCK, SDL_CANCEL):
        # With Ctrl held, a PC keyboard's Break key sends one of these.
        base = "break"
    elif symbol and not ctrl:
        base, shift = symbol, False
    elif third_level:
        return None
    else:
        base = chr(event.key) if ord(" ") < event.key < 127 else US_KEYS.get(event.scancode, "")
        if shift and base in US_SHIFTED:
            base, shift = US_SHIFTED[base], False
    return "ctrl+" * ctrl + "alt+" * alt + "shift+" * shift + base if base else None


def _with_altgr(event: pygame.Event) -> bool:
    """AltGr mostly arrives as the right Alt, so only the character tells them apart. Windows may add Ctrl."""
    text = event.unicode
    changed = bool(text) and text.isprintable() and ord(text.lower()[0]) != event.key
    # A quick typist still holds AltGr from the character before a space.
    return bool(event.mod & pygame.KMOD_MODE or (event.mod & pygame.KMOD_RALT and (changed or text == " ")))


def digit_of(event: pygame.Event) -> str | None:
    """The digit on a key of the top row, which a French keyboard types only with Shift."""
    plain = not event.mod & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_MODE)
    on_row = pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0
    return "1234567890"[event.scancode - pygame.KSCAN_1] if plain and on_row else None


def _is_symbol(text: str) -> bool:
    return len(text) == 1 and " " < text <= "~" and not text.isalpha()


def is_typing(name: str, event: pygame.Event) -> bool:
    """Whether a text field would take this key as a character."""
    plain = name.removeprefix("shift+")
    keypad_character = plain.startswith("kp") and plain != "kpenter" and bool(event.unicode)
    return len(plain) == 1 or plain == "space" or keypad_character


def key_events(name: str) -> list[pygame.Event]:
    """The events of one press and release, as a US keyboard sends them."""
    base, mod = name, 0
    while (parts := base.partition("+"))[0].lower() in MODIFIERS and parts[2]:
        base, mod = parts[2], mod | MODIFIERS[parts[0].lower()]
    if len(base) > 1:
        base = ALIASES.get(base.lower(), base.lower())
    if base in NAMED_KEYS:
        code, text = NAMED_KEYS[base], " " if base == "space" else ""
    elif len(base) == 1:
        code = ord(base.lower()[0])
        text = US_SHIFTED.get(base, base.upper()) if mod & pygame.KMOD_SHIFT else base
    else:
        raise InputError(f'There is no key named "{name}".')
    if mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT):
        text = ""
    fields = {"key": code, "mod": mod, "unicode": text, "scancode": 0}
    typed = [pygame.Event(pygame.TEXTINPUT, text=text)] if text else []
    return [pygame.Event(pygame.KEYDOWN, fields), *typed, pygame.Event(pygame.KEYUP, {**fields, "mod": 0})]
