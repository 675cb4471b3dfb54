"""The duelists' pictures. A head is drawn as its left half, and gets the eyes and the mouth of a mood.

`#` is the skin, `+` its shine and `-` its shade; `=` is the trim and `~` its shade; `o` is white, `x` black.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from game.life.geometry import Point
from game.render import inks

Mood = Literal["calm", "blinking", "thinking", "glad", "sad"]
# Rows are parted by white space. A mood that is left out looks calm.
Features = Mapping[Mood, str]

SIZE = 24
SHADES = ".#+-=~ox"

EYES: Features = {
    "calm": ".oooo. oooooo ooxxoo ooxxoo .oooo.",
    "blinking": "...... ...... ...... xxxxxx ......",
    "thinking": ".xxoo. oxxooo oooooo oooooo .oooo.",
    "glad": "...... ..xx.. .xxxx. xx..xx ......",
    "sad": "....xx ..xxoo xxoooo ooxxoo .oxxo.",
}
FIERCE_EYES: Features = {**EYES, "calm": "xx.... ooxx.. ooooxx oooxxo .ooxx."}
OWL_EYES: Features = {**EYES, "calm": ".----. ------ oxxxxo oxxxxo .oxxo."}
SCREEN_EYES: Features = {
    "calm": "..... ===== ..==. ..==. .....",
    "blinking": "..... ===== ..... ..... .....",
    "thinking": "=.=.= ..... .=.=. ..... =.=.=",
    "glad": "..... ..=.. .===. ==.== .....",
    "sad": "=...= .=.=. ..=.. .=.=. =...=",
}
MOUTH: Features = {
    "calm": "........ x......x .xxxxxx.",
    "thinking": "........ ....xxx. ..xx....",
    "glad": "xxxxxxxx xoooooox .xxxxxx. ..xxxx..",
    "sad": "........ ..xxxx.. .x....x. x......x",
}
FANGS: Features = {
    "calm": "x............x xxxxxxxxxxxxxx .xooxooooxoox. ..xoxxxxxxox.. ...xxxxxxxx...",
    "thinking": ".............. ...........xx. .xxxxxxxxxxx.. ..oo.....oo... ..o.......o...",
    "glad": "xxxxxxxxxxxxxx xooxooxxooxoox xxoxxoxxoxxoxx xxxxxxxxxxxxxx .xxoxx==xxoxx. ..xoox==xoox..",
    "sad": ".............. ....xxxxxx.... ..xxooxxooxx.. .xx.o....o.xx. .x..........x.",
}
WIDE_MOUTH: Features = {
    "calm": "x..............x .xx..........xx. ...xxxxxxxxxx...",
    "thinking": "................ ............xx.. ....xxxxxxxx....",
    "glad": "xxxxxxxxxxxxxxxx .xxxxxxxxxxxxxx. ..xxxx====xxxx.. ....xx====xx....",
    "sad": "................ ....xxxxxxxx.... ..xx........xx.. .x............x.",
}
BEAK: Features = {
    "calm": "==== ==== .==. .~~.",
    "glad": "==== =xx= =xx= .==. .~~.",
    "sad": ".==. ==== .~~. .~~. .~..",
}
SCREEN_MOUTH: Features = {
    "calm": "........ ========",
    "thinking": "........ ==.==.==",
    "glad": "=......= .======.",
    "sad": ".======. =......=",
}


class Portrait(NamedTuple):
    half: str
    # The top left corners of the left eye and, in the middle, the top row of the mouth.
    eye: Point
    mouth_row: int
    # Inks. A person has the color of their side instead.
    skin: int = inks.WHITE
    trim: int = inks.RED
    eyes: Features = EYES
    mouth: Features = MOUTH


ROUND = """
    ............ ............ .........+++ .......++### .....++##### ....+####### ...+######## ...+########
    ..+######### ..+######### ..########## .########### .########### .########### ..########## ..##########
    ..-######### ...-######## ...-######## ....--###### .....---#### .......----- .........--- ............
"""
SQUARE = """
    ............ ............ ..++++++++++ ..++++++++++ ..++######## ..+######### ..+######### ..+#########
    ..########## ..########## ..########## ..########## ..########## ..########## ..########## ..##########
    ..########## ..########## ..########## ..-######### ..--######## ..---------- ..---------- ............
"""
BLOB = """
    ............ ...........= ..........== ...........= ...........- ..........++ ........++## ......++####
    .....+###### ....+####### ...+######## ...######### ..+######### ..########## ..########## .###########
    .##==####### .##==####### .########### ############ -########### --####--#### .------..--- ............
"""
MONSTER = """
    .o.......... .oo......... .ooo......-- ..ooo...--## ..oooo++++++ ...oo####### ...+######## ..+#########
    ..########## .########### .########### .########### -########### -########### -########### -###########
    -########### .-########## .-########## ..-######### ...--####### ....-------- ...####..... ..o#o#o.....
"""
FROG = """
    ..........== .........==o ..........== ...++++....- ..+#####...- .+#######..- .########..- .########+++
    .########### .########### ..########## .########### ##########-# ############ ############ ############
    -########### .-########## ..--######## ....--++++++ ..###-++++++ .####-++++++ .-###--+++++ #-#-#-.-----
"""
OWL = """
    .#.......... .##......... .###........ .-###..##### ..-######### ..########## ..##++++++## .##++++++++#
    .#++++++++++ .#++++++++++ .#++++++++++ .#++++++++++ .##++++++++# -###++++++## --########## ---###+#+#+#
    ----###+#+#+ ----######## ----##+#+#+# .---###+#+#+ ..--######## ....-------- ......=.=.=. ~~~~~~=~=~=~
"""
MAINFRAME = """
    ....=....... ....-....... ....-....... .+++++++++++ .+########## .+#--------- .+#-xxxxxxxx -+#-xxxxxxxx
    -+#-xxxxxxxx -+#-xxxxxxxx -+#-xxxxxxxx -+#-xxxxxxxx .+#-xxxxxxxx .+#-xxxxxxxx .+#-xxxxxxxx .+#-xxxxxxxx
    .+#+++++++++ .########### .----------- ........---- ++++++++++++ ##=#=##xxxxx ############ ------------
"""

PEOPLE = (Portrait(ROUND, (5, 8), 15), Portrait(SQUARE, (5, 7), 15))
# By the opponent's key.
OPPONENTS = {
    "blip": Portrait(BLOB, (5, 10), 16, inks.MAGENTA, inks.YELLOW),
    "chomp": Portrait(MONSTER, (4, 7), 14, inks.DARK_RED, inks.MAGENTA, FIERCE_EYES, FANGS),
    "moss": Portrait(FROG, (2, 5), 14, inks.GREEN, inks.RED, EYES, WIDE_MOUTH),
    "hoot": Portrait(OWL, (4, 7), 11, inks.BROWN, inks.YELLOW, OWL_EYES, BEAK),
    "deep_cell": Portrait(MAINFRAME, (5, 7), 13, inks.GRAY, inks.RED, SCREEN_EYES, SCREEN_MOUTH),
}
