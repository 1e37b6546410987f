from pathlib import Path

import tablekit as tk

CARDS = tk.read_cards(next(Path(__file__).parent.glob("cards.*")))
