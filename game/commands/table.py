"""Every command, in the order that the help screen and the manual list them.

A row also names its command, so that a scene can bind it: `{cmd.FIT: self.fit}`.
"""

from game.commands.command import ARROWS, FOUR_WAYS, Command, Directions, Repeating, Section


def _zone_brushes() -> list[Command]:
    zones = enumerate(zip("34567890", "ABCDEFGH", strict=True), 3)
    return [
        Command(f"brush_{kind}", "painter", key, "Zone", f"Paint zone {zone}") for kind, (key, zone) in zones
    ]


SECTIONS = (
    Section(
        "Play",
        PAUSE := Command("pause", "play", "return kpenter", "Pause", "Pause or go on"),
        STEP := Repeating("step", "play", "space", "Step", "Pause, and go one generation on"),
        SLOWER := Repeating("slower", "play", "w - kp-", "sloW", "Slower"),
        FASTER := Repeating("faster", "play", "f + = kp+", "Faster", "Faster; past delay 0, twice the step"),
        EDIT := Command("edit", "play", "e", "Edit", "Open the editor"),
    ),
    Section(
        "Rewind",
        STEP_BACK := Repeating(
            "step_back", "play", "backspace", "Rewind", "Pause, and go one generation back"
        ),
        RESTART := Command("restart", "play", "home ctrl+r kp7", "Start", "Go back to the starting pattern"),
        LATEST := Command("latest", "play", "end kp1", "Latest", "Go to the latest generation played"),
        SCRUB_BACK := Repeating("scrub_back", "play", ", pageup", "Earlier", "Back along the timeline"),
        SCRUB_ON := Repeating("scrub_on", "play", ". pagedown", "Later", "On along the timeline"),
        GO_TO_GENERATION := Command("go_to_generation", "play", "g", "Go to", "Go to any generation"),
        TIMELINE := Command(
            "timeline", "play", "t", "Timeline", "Show the timeline, to drag along it, or hide it"
        ),
        GRAPH := Command("graph", "play", "n", "Graph", "Show the population graph, or hide it"),
    ),
    CURSOR_SECTION := Section(
        "Cursor",
        TOGGLE := Command(
            "toggle", "cursor", "space return kpenter kp5", "Toggle", "Toggle the cell at the cursor"
        ),
        MOVE := Directions(
            "move", "cursor", "Move", "Move {}", "Move; Home, End, PgUp and PgDn go diagonally"
        ),
        GO_TO_CELL := Command("go_to_cell", "roaming", "g", "Go to", "Go to any cell"),
    ),
    Section(
        "Editing",
        UNDO := Repeating("undo", "game", "ctrl+z", "Undo", "Undo the last edit"),
        REDO := Repeating("redo", "game", "ctrl+y ctrl+shift+z", "Redo", "Redo what was undone"),
        EDIT_RULE := Command("edit_rule", "game", "r", "Rule", "Change the rule"),
        CONVERT := Command(
            "convert", "game", "f4 ctrl+m", "Convert", "Convert to another matrix size, or wrap its edges"
        ),
    ),
    TOOL_SECTION := Section(
        "Tools",
        TOOLS := Command("tools", "editor", "o", "tOols", "List what can be done with a block"),
        PENCIL_TOOL := Command("pencil_tool", "editor", "1", "Pencil", "Pencil: draw and erase cells"),
        SELECT_TOOL := Command("select_tool", "editor", "2", "Select", "Select a block, corner to corner"),
        LINE_TOOL := Command("line_tool", "editor", "3", "Line", "Draw a line"),
        RECTANGLE_TOOL := Command("rectangle_tool", "editor", "4", "Rectangle", "Draw a rectangle"),
        SOLID_TOOL := Command("solid_tool", "editor", "5", "Filled", "Draw a filled rectangle"),
        NEXT_STATE := Repeating("next_state", "editor", ".", "State", "Draw in the next state"),
        PREVIOUS_STATE := Repeating("previous_state", "editor", ",", "State", "Draw in the state before"),
        PICK_STATE := Command(
            "pick_state", "editor", "/", "State", "Draw in the state of the cell at the cursor"
        ),
    ),
    BLOCK_SECTION := Section(
        "Blocks",
        SELECT_ALL := Command(
            "select_all", "editor", "ctrl+a", "All", "Select all cells; again, the whole matrix"
        ),
        SHRINK := Command("shrink", "editor", "ctrl+shift+a", "Shrink", "Shrink the selection to its cells"),
        CUT := Command("cut", "editor", "ctrl+x", "Cut", "Cut the selection"),
        COPY := Command("copy", "editor", "ctrl+c", "Copy", "Copy the selection, or everything, as RLE"),
        PASTE := Command("paste", "editor", "ctrl+v", "Paste", "Paste any pattern text as a ghost"),
        PLACE_AGAIN := Command(
            "place_again",
            "editor",
            "shift+return shift+space",
            "Stamp",
            "Place the ghost, and keep it in hand",
        ),
        PASTE_MODE := Command(
            "paste_mode", "editor", "z insert", "Mode", "The ghost adds to, replaces or toggles cells"
        ),
        ROTATE_RIGHT := Command("rotate_right", "editor", ">", "Rotate", "Rotate clockwise"),
        ROTATE_LEFT := Command("rotate_left", "editor", "<", "Rotate", "Rotate counterclockwise"),
        FLIP_X := Command("flip_x", "editor", "x", "Flip", "Flip left to right"),
        FLIP_Y := Command("flip_y", "editor", "y", "Flip", "Flip top to bottom"),
        LIFT := Command("lift", "editor", "d", "Drag", "Pick up the selection, or everything, to move it"),
        TRANSLATE := Command("translate", "editor", "t", "Translate", "Translate by a number of cells"),
        REPLICATE := Command(
            "replicate", "editor", "ctrl+r", "Replicate", "Replicate a block in rows and columns"
        ),
        RANDOM_FILL := Command("random_fill", "editor", "u ctrl+5", "soUp", "Fill with random soup"),
        INVERT := Command(
            "invert", "editor", "ctrl+i", "Invert", "Invert: dead cells live, and live ones die"
        ),
        CLEAR := Command(
            "clear", "editor", "delete backspace kp.", "Clear", "Clear the selection, or everything"
        ),
        CLEAR_OUTSIDE := Command(
            "clear_outside", "editor", "shift+delete", "Crop", "Clear all but the selection"
        ),
        SAVE_BLOCK := Command("save_block", "editor", "ctrl+shift+s", "Save block", "Save a block to a file"),
        RESTORE_BLOCK := Command(
            "restore_block",
            "editor",
            "ctrl+shift+o",
            "Restore block",
            "Restore a block from a file, at the cursor",
        ),
    ),
    Section(
        "Environment",
        ENVIRONMENT := Command(
            "environment", "game", "ctrl+e", "Environment", "Walls, springs, zones, old age and chance"
        ),
        BRUSH_ERASER := Command("brush_eraser", "painter", "e", "Eraser", "Erase walls, springs and zones"),
        BRUSH_WALL := Command("brush_wall", "painter", "1", "Wall", "Paint walls, where nothing lives"),
        BRUSH_SPRING := Command("brush_spring", "painter", "2", "Spring", "Paint springs, always alive"),
        *(ZONE_BRUSHES := _zone_brushes()),
        LARGER_BRUSH := Repeating("larger_brush", "painter", ". + = kp+", "Size", "A larger brush"),
        SMALLER_BRUSH := Repeating("smaller_brush", "painter", ", - kp-", "Size", "A smaller brush"),
        BOX_BRUSH := Command("box_brush", "painter", "x", "boX", "Fill rectangles, or go back to the brush"),
        RUB_OUT := Command(
            "rub_out", "painter", "delete backspace kp.", "Erase", "Erase the ground under the brush"
        ),
        ZONE_RULES := Command("zone_rules", "painter", "z", "Zones", "Change the rules of the zones"),
    ),
    Section(
        "Colors",
        AUTO_COLOR := Command(
            "auto_color", "game", "a", "Auto", "A new birth color every 12 generations, or not"
        ),
        NEXT_COLOR := Command("next_color", "game", "c", "Color", "The next birth color"),
        NEXT_BACKGROUND := Command("next_background", "game", "b", "Background", "The next background"),
        NEXT_COLORING := Command(
            "next_coloring", "game", "k", "Coloring", "Color by birth, by age, or with fading trails"
        ),
    ),
    Section(
        "Palettes",
        NEXT_PALETTE := Command("next_palette", "game", "f5", "Palette", "The next palette"),
        PICK_PALETTE := Command(
            "pick_palette", "game", "ctrl+k", "Palettes", "Pick a palette, or make your own"
        ),
        CALM_MODE := Command("calm_mode", "game", "f6", "Calm", "Calm mode, with less flashing, on or off"),
    ),
    Section(
        "View",
        ZOOM_IN := Repeating("zoom_in", "game", "]", "Zoom in", "Zoom in (or turn the wheel)"),
        ZOOM_OUT := Repeating("zoom_out", "game", "[", "Zoom out", "Zoom out"),
        FIT := Command("fit", "game", "ctrl+f", "Fit", "Frame the action; again, frame everything"),
        FOLLOW := Command("follow", "game", "v", "Follow", "Keep the action in view, or not"),
        GRID := Command("grid", "game", "l", "Lines", "Grid lines on or off"),
        PACER := Command("pacer", "game", "p", "Pacer", "Mark where cells are changing, or not"),
        PAN := Directions("pan", "play", "Pan", "Move the view {}", "Move the view", ways=FOUR_WAYS),
    ),
    Section(
        "Files",
        SAVE := Command("save", "game", "s ctrl+s", "Save", "Freeze, and ask whether to save"),
        OPEN_FILE := Command("open_file", "files", "ctrl+o", "Open", "Open a saved game or a pattern file"),
        COPY_PATTERN := Command("copy_pattern", "play", "ctrl+c", "Copy", "Copy the pattern as RLE"),
        OPEN_CLIPBOARD := Command(
            "open_clipboard", "files", "ctrl+v", "Paste", "Open the pattern on the clipboard"
        ),
        SHELL := Command(
            "shell", "game", "ctrl+d", "Shell", "Pause, and open a terminal in the saves folder"
        ),
    ),
    Section(
        "Cube",
        TURN := Directions(
            "turn", "cube", "Turn", "Turn the cube {}", "Turn the cube", held="shift+", ways=ARROWS
        ),
        SPIN := Command("spin", "cube", "v", "reVolve", "Let the cube turn by itself, or not"),
    ),
    Section(
        "Planes of a cube",
        PLANE_BACK := Repeating("plane_back", "planes", "pageup .", "Plane", "The plane behind"),
        PLANE_FRONT := Repeating("plane_front", "planes", "pagedown ,", "Plane", "The plane in front"),
        COPY_PLANE := Command("copy_plane", "planes", "ctrl+c", "Copy", "Copy this plane"),
        PASTE_PLANE := Command(
            "paste_plane", "planes", "ctrl+v", "Paste", "Paste a plane, a flat pattern or a cube"
        ),
        SCATTER_PLANE := Command("scatter_plane", "planes", "d", "Dice", "Fill this plane at random"),
        CLEAR_PLANE := Command("clear_plane", "planes", "delete", "Clear", "Clear this plane"),
        CLEAR_CUBE := Command("clear_cube", "planes", "shift+delete", "Clear all", "Clear the whole cube"),
    ),
    Section(
        "Library",
        LIBRARY := Command("library", "game", "ctrl+l", "Library", "Play or stamp a classic pattern"),
        PICK_LEFT := Repeating("pick_left", "library", "left kp4", "Left", "The pattern before"),
        PICK_RIGHT := Repeating("pick_right", "library", "right kp6", "Right", "The next pattern"),
        PLAY_CLASSIC := Command(
            "play_classic", "library", "ctrl+return", "Play", "Play the pattern as a new game"
        ),
        STAMP_CLASSIC := Command(
            "stamp_classic", "library", "insert shift+return", "Stamp", "Stamp the pattern into this game"
        ),
    ),
    Section(
        "Browser",
        LEAVE_FOLDER := Command("leave_folder", "browser", "left alt+up", "Up", "Go to the folder above"),
        ENTER_FOLDER := Command(
            "enter_folder", "browser", "right", "In", "Go into the marked folder or archive"
        ),
        DELETE_FILE := Command(
            "delete_file", "browser", "delete", "Delete", "Delete the marked file, after asking"
        ),
        LIST_AGAIN := Command("list_again", "browser", "f5", "Refresh", "Read the folder again"),
    ),
    Section(
        "Library and browser",
        PICK := Command(
            "pick", "picker", "return kpenter", "Open", "Open the marked one, or the file that is named"
        ),
        PICK_UP := Repeating("pick_up", "picker", "up kp8", "Up", "The row above"),
        PICK_DOWN := Repeating("pick_down", "picker", "down kp2", "Down", "The row below"),
        PICK_PAGE_UP := Repeating("pick_page_up", "picker", "pageup kp9", "Page up", "A page up"),
        PICK_PAGE_DOWN := Repeating("pick_page_down", "picker", "pagedown kp3", "Page down", "A page down"),
        PICK_FIRST := Command("pick_first", "picker", "home kp7", "First", "The first one"),
        PICK_LAST := Command("pick_last", "picker", "end kp1", "Last", "The last one"),
        NEXT_TAB := Command("next_tab", "picker", "tab", "Next", "The next kind or place"),
        PREVIOUS_TAB := Command("previous_tab", "picker", "shift+tab", "Before", "The kind or place before"),
    ),
    Section(
        "Tutorial",
        NEXT_PAGE := Command(
            "next_page", "tutorial", "return kpenter space right pagedown", "Next", "The next page"
        ),
        PREVIOUS_PAGE := Command(
            "previous_page", "tutorial", "left backspace pageup", "Before", "The page before"
        ),
    ),
    Section(
        "Print and export",
        PRINT_PAGE := Command("print_page", "game", "ctrl+p", "Print", "Print the matrix or the selection"),
        EXPORT_MENU := Command(
            "export_menu", "game", "ctrl+shift+p", "Export", "Paper size, worksheet, PDF and folder"
        ),
        EXPORT_PNG := Command("export_png", "game", "f7 f12", "PNG", "Save a picture (PNG)"),
        EXPORT_GIF := Command("export_gif", "game", "f8", "GIF", "Save an animation that loops (GIF)"),
    ),
    Section(
        "Long moves",
        LEAP := Directions("leap", "roaming", "Leap", "Move ten cells {}", "Move ten cells", held="ctrl+"),
    ),
    Section(
        "Selecting by key",
        SELECT := Directions("select", "editor", "Select", "Select {}", "Select a block", held="shift+"),
        SELECT_FAR := Directions(
            "select_far",
            "editor",
            "Select",
            "Select ten cells {}",
            "Select ten cells at a time",
            held="ctrl+shift+",
        ),
    ),
    Section(
        "Painting by key",
        SWEEP := Directions(
            "sweep", "painter", "Paint", "Paint while moving {}", "Paint while moving", held="shift+"
        ),
    ),
    Section(
        "Numbers and frames",
        ERASE_DIGIT := Repeating("erase_digit", "numbers", "backspace delete", "Erase", "Erase a digit"),
        MOVE_FRAME := Directions("frame", "framing", "Move", "Move the frame {}", "Move the frame"),
    ),
    Section(
        "Judge",
        CENSUS := Command("census", "game", "i", "Info", "Show the fate, and a census of the objects"),
        CENSUS_OTHER := Command(
            "census_other", "census", "left right tab", "Other", "The census now, or at the end"
        ),
        CENSUS_UP := Repeating("census_up", "census", "up pageup", "Up", "The objects above"),
        CENSUS_DOWN := Repeating("census_down", "census", "down pagedown", "Down", "The objects below"),
        CENSUS_CLOSE := Command("census_close", "census", "i return kpenter", "Close", "Close the census"),
    ),
    Section(
        "Challenge",
        RULES_READ := Command(
            "rules_read", "rules", "return kpenter space", "Play", "Go on to choose a number of cells"
        ),
        HIGH_SCORES := Command("high_scores", "contest", "s", "Scores", "Show the high scores"),
        LAUNCH := Command("launch", "placing", "g ctrl+return", "Go", "Let the organism live"),
        TAKE_BACK := Repeating("take_back", "placing", "backspace", "Take back", "Take back the last cell"),
        UNDO_PLACING := Repeating(
            "undo_placing", "placing", "ctrl+z", "Undo", "Take back the last cell, or refill an empty box"
        ),
        CLEAR_CELLS := Command("clear_cells", "placing", "c delete", "Clear", "Take back all your cells"),
        SKIP := Command("skip", "watching", "return kpenter space", "Skip", "Skip to the verdict"),
        RETRY := Command("retry", "trying", "r", "Retry", "Try again from the last placement"),
        REMAINS := Command("remains", "result", "i", "Info", "Show a census of what is left"),
        COPY_ORGANISM := Command("copy_organism", "organism", "c ctrl+c", "Copy", "Copy the organism as RLE"),
    ),
    Section(
        "Initials",
        SIGN := Command("sign", "initials", "return kpenter", "OK", "Sign the score"),
        LETTER_UP := Repeating("letter_up", "initials", "up", "Letter", "The next letter"),
        LETTER_DOWN := Repeating("letter_down", "initials", "down", "Letter", "The letter before"),
        INITIAL_LEFT := Repeating("initial_left", "initials", "left", "Left", "The initial before"),
        ERASE_INITIAL := Repeating(
            "erase_initial", "initials", "backspace delete", "Erase", "Erase an initial"
        ),
        INITIAL_RIGHT := Repeating("initial_right", "initials", "right", "Right", "The next initial"),
    ),
    Section(
        "Classroom",
        END_ENTRY := Command("end_entry", "entry", "return kpenter g", "Done", "End entry (or right-click)"),
        CLEAR_GRID := Command("clear_grid", "entry", "c", "Clear", "Empty the grid"),
        UNDO_MOVE := Repeating("undo_move", "moves", "ctrl+z", "Undo", "Undo the last change of the cells"),
        REDO_MOVE := Repeating("redo_move", "moves", "ctrl+y ctrl+shift+z", "Redo", "Redo what was undone"),
        GO := Repeating("go", "compare", "return kpenter g space", "Go", "Show the next generation"),
        GO_BACK := Repeating("go_back", "compare", "backspace", "Rewind", "Go one generation back"),
        CHANGE_CELLS := Command("change_cells", "compare", "e", "Edit", "Change the cells on the left"),
        MARK_CHANGES := Command("mark_changes", "compare", "d", "Deaths", "Mark births and deaths, or not"),
        PREDICT := Command("predict", "exercise", "p", "Predict", "Predict the next generation"),
        LESSONS := Command("lessons", "exercise", "l", "Lessons", "Choose a lesson"),
        CHECK_ANSWER := Command(
            "check_answer", "predict", "return kpenter c", "Check", "Mark the prediction; then go on"
        ),
        COUNT_NEIGHBORS := Command(
            "count_neighbors", "classroom", "n", "Numbers", "Show each cell's neighbor count, or not"
        ),
        WORKSHEET := Command(
            "worksheet", "classroom", "ctrl+p", "Worksheet", "Print these cells as a worksheet"
        ),
        LEAVE_CLASSROOM := Command("leave_classroom", "classroom", "x", "eXit", "Leave the Classroom"),
    ),
    Section(
        "Menus",
        CHOOSE := Command("choose", "menu", "return kpenter space", "Choose", "Choose the marked line"),
        UP := Repeating("up", "menu", "up kp8 shift+tab", "Up", "The line above"),
        DOWN := Repeating("down", "menu", "down kp2 tab", "Down", "The line below"),
        LEFT := Repeating("left", "menu", "left kp4", "Less", "The choice before"),
        RIGHT := Repeating("right", "menu", "right kp6", "More", "The next choice"),
        PAGE_UP := Repeating("page_up", "menu", "pageup kp9", "Page up", "A page up"),
        PAGE_DOWN := Repeating("page_down", "menu", "pagedown kp3", "Page down", "A page down"),
        FIRST := Command("first", "menu", "home kp7", "First", "The first line"),
        LAST := Command("last", "menu", "end kp1", "Last", "The last line"),
    ),
    Section(
        "Questions",
        YES := Command("yes", "question", "y", "Yes", "Answer yes"),
        NO := Command("no", "question", "n", "No", "Answer no"),
        ANSWER := Command("answer", "question", "return kpenter space", "Choose", "Give the marked answer"),
        OTHER_ANSWER := Command(
            "other_answer", "question", "left right tab", "Other", "Mark the other answer"
        ),
    ),
    Section(
        "Typing",
        ACCEPT := Command("accept", "text", "return kpenter", "OK", "Accept what is typed"),
        ERASE_BEFORE := Repeating("erase_before", "text", "backspace", "Erase", "Erase before the caret"),
        ERASE_AFTER := Repeating("erase_after", "text", "delete", "Erase", "Erase after the caret"),
        CARET_LEFT := Repeating("caret_left", "text", "left", "Left", "Move the caret left"),
        CARET_RIGHT := Repeating("caret_right", "text", "right", "Right", "Move the caret right"),
        CARET_HOME := Command("caret_home", "text", "home", "Start", "Move the caret to the start"),
        CARET_END := Command("caret_end", "text", "end", "End", "Move the caret to the end"),
        SELECT_TEXT := Command(
            "select_text", "text", "ctrl+a", "All", "Select the text, so that typing replaces it"
        ),
        PASTE_TEXT := Command("paste_text", "text", "ctrl+v", "Paste", "Paste text"),
    ),
    Section(
        "Searching",
        SHORTEN_SEARCH := Repeating("shorten_search", "search", "backspace", "Erase", "Shorten the search"),
    ),
    Section(
        "Everywhere",
        BACK := Command("back", "everywhere", "escape", "Back", "Go up one level"),
        HELP := Command("help", "everywhere", "h f1", "Help", "Show the keys of this screen"),
        COMMAND_MENU := Command(
            "command_menu", "everywhere", "tab f10", "Menu", "List every command of this screen"
        ),
        FULL_SCREEN := Command(
            "full_screen", "everywhere", "f11 alt+return", "Full screen", "Full screen or a window"
        ),
        MUTE := Command("mute", "everywhere", "m", "Mute", "Sound off or on"),
        SETTINGS := Command(
            "settings", "everywhere", "f2", "Settings", "Window, text size, palette, sound and keys"
        ),
        QUIT := Command("quit", "everywhere", "ctrl+q ctrl+break", "Quit", "Exit at once; the game is kept"),
    ),
)

COMMANDS = [command for section in SECTIONS for command in section.commands]
