"""How alike two texts are, by their meaning. It needs the extra `associations`."""

import sys
from collections.abc import Sequence
from functools import lru_cache

import huggingface_hub as hub
import numpy as np
import onnxruntime
from huggingface_hub.constants import HF_HUB_ETAG_TIMEOUT
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")


class Model:
    """A sentence-embedding model. Making one downloads its files, unless they are here."""

    def __init__(self) -> None:
        vocabulary, weights = files()
        self._tokenizer = Tokenizer.from_file(vocabulary).compile()
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1  # The texts are short, and a pool would not survive fork.
        self._session = onnxruntime.InferenceSession(weights, settings, ["CPUExecutionProvider"])
        self._vector = lru_cache(maxsize=4_096)(self.vector)

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        """For each of `others`, the cosine of its meaning and the text's: at most 1."""
        cosines = np.stack([self._vector(other) for other in others]) @ self._vector(text)
        return [float(cosine) for cosine in cosines]

    def vector(self, text: str) -> NDArray[np.float32]:
        """A text's meaning, of length 1."""
        # One text at a time: in a quantised model a text's vector depends on its batch.
        [encoded] = self._tokenizer.encode_batch([text])
        ids = np.array([encoded.ids[: sum(encoded.attention_mask)]], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: NDArray[np.float32] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def files() -> list[str]:
    """The paths of the model's vocabulary and weights, which are downloaded if need be."""
    return _cached() or _downloaded()


def _cached() -> list[str]:
    found = [hub.try_to_load_from_cache(MODEL, name, revision=REVISION) for name in FILES]
    paths = [path for path in found if isinstance(path, str)]
    return paths if paths == found else []


def _downloaded() -> list[str]:
    # Ask once first: offline, a download retries for half a minute before it gives up.
    hub.get_hf_file_metadata(
        hub.hf_hub_url(MODEL, FILES[0], revision=REVISION), timeout=HF_HUB_ETAG_TIMEOUT
    )
    print(f"Downloading {MODEL} (24 MB), once, so that bots know your pack.", file=sys.stderr)
    return [str(hub.hf_hub_download(MODEL, name, revision=REVISION)) for name in FILES]
