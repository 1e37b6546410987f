"""Make the table of words that Compatibility's bots use when they have no embedding model.

Each whole word of the model's own vocabulary is embedded. The vectors are then cut down to their
principal components, and each number is rounded to two bits.
"""

import json
from base64 import b64encode
from pathlib import Path

import numpy as np

from tablekit_compatibility.embeddings import Model, files
from tablekit_compatibility.word_table import TABLE

DIMENSIONS = 128


def main() -> None:
    vocabulary = json.loads(Path(files()[0]).read_text("utf-8"))["model"]["vocab"]
    words = sorted(w for w in vocabulary if w.isascii() and w.isalpha() and len(w) > 1)
    model = Model()
    vectors = np.stack([model.vector(word) for word in words])
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    short = vectors @ axes[:, -DIMENSIONS:]
    short /= np.linalg.norm(short, axis=1, keepdims=True)
    levels = (np.clip(np.floor(short / short.std()), -2, 1) + 2).astype(np.uint8)
    packed = (levels.reshape(len(words), -1, 4) @ np.array([64, 16, 4, 1])).astype(np.uint8)
    codes = (b64encode(row.tobytes()).decode() for row in packed)
    lines = (f"{word} {code}\n" for word, code in zip(words, codes, strict=True))
    TABLE.write_bytes("".join(lines).encode("ascii"))


if __name__ == "__main__":
    main()
