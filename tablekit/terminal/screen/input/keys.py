"""The keys of the table, each with the action of its screen that it calls."""

from string import ascii_letters, digits

from textual.binding import Binding, BindingType

TABLE_KEYS: list[BindingType] = [
    Binding("left", "along(-1)", show=False),
    Binding("right", "along(1)", show=False),
    Binding("shift+tab", "along(-1, True)", show=False),
    Binding("tab", "along(1, True)", show=False),
    Binding("up", "across(-1)", show=False),
    Binding("down", "across(1)", show=False),
    Binding("enter", "choose", show=False),
    Binding("space", "lift", show=False),
    Binding("escape,backspace", "back", show=False),
    Binding("pageup", "scroll_table(-1)", show=False),
    Binding("pagedown", "scroll_table(1)", show=False),
    # With priority, so that the very next key already goes to the box.
    *(Binding(key, f"type('{key}')", show=False, priority=True) for key in ascii_letters),
    *(Binding(key, f"digit('{key}')", show=False, priority=True) for key in digits),
    Binding("slash", "type('/')", show=False, priority=True),
    Binding("question_mark,f1", "help", "Help"),
    Binding("plus,equals_sign", "enlarge", "Look", key_display="+"),
    Binding("ctrl+z", "undo", "Undo"),
    Binding("ctrl+t", "hint", "Hint"),
    Binding("ctrl+l", "log", "Log"),
    Binding("ctrl+s", "speed", "Speed"),
    Binding("ctrl+q", "app.quit", "Save & quit", priority=True),
]
