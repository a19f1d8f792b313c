"""The Whisper recogniser."""

from pathlib import Path

from assistant.language.context import Context
from assistant.speech.recogniser import Heard, Samples
from assistant.speech.whisper import tokens
from assistant.speech.whisper.network import VOCABULARY, Network


class WhisperRecogniser:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder)
        self._tokens = tokens.Tokens(folder / VOCABULARY)

    def recognise(self, samples: Samples, context: Context) -> Heard | None:
        tree = self._network.listen(samples)
        start = [tokens.START, tokens.ENGLISH, tokens.TRANSCRIBE, tokens.NO_TIMESTAMPS]
        scores, text = tree.grow(start, range(-1, 3), [3]), ""
        while len(tree) < 48 and (token := int(scores.argmax())) in self._tokens.texts:
            text += self._tokens.texts[token]
            scores = tree.grow([token], [len(tree) - 1])
        return Heard(text.strip()) if text else None
