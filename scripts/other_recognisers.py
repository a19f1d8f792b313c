"""Stock Whisper and PocketSphinx, for bench_hearing.py. Runs in an environment of its own, without sous."""

import json
import re
import resource
import sys
import time
from pathlib import Path

import numpy as np


def stock_whisper(jobs):
    from faster_whisper import WhisperModel

    model = WhisperModel(str(Path(sys.prefix) / "whisper-base"), compute_type="int8", cpu_threads=2)

    def decode(sound, job):
        # Greedy and with no retries, which is the fastest that it goes.
        options = {"beam_size": 1, "temperature": 0, "without_timestamps": True, "max_new_tokens": 40}
        segments, _ = model.transcribe(sound, language="en", initial_prompt=job["prompt"], **options)
        return "".join(segment.text for segment in segments).strip()

    return decode


def pocketsphinx(jobs):
    from pocketsphinx import Decoder

    decoder = Decoder(lm=None, loglevel="FATAL", bestpath=False)
    # It stands for words that the dictionary lacks. <VOID> would drop the other alternatives too.
    decoder.add_word("unsaid_", "ZH OY ZH OY ZH", update=False)
    names = {grammar: str(index) for index, grammar in enumerate(dict.fromkeys(job["grammar"] for job in jobs))}
    for grammar, name in names.items():
        rules = re.sub(r'"([^"]+)"', lambda word: word[1] if decoder.lookup_word(word[1]) else "unsaid_", grammar)
        decoder.add_jsgf_string(name, f"#JSGF V1.0;\ngrammar sous;\n{rules}")
    decoder.activate_search("0")  # asking for the current search crashes while there is none

    def decode(sound, job):
        if decoder.current_search() != names[job["grammar"]]:
            decoder.activate_search(names[job["grammar"]])
        decoder.start_utt()
        decoder.process_raw((sound * 32767).astype("<i2").tobytes(), full_utt=True)
        decoder.end_utt()
        return decoder.hyp().hypstr if decoder.hyp() else ""

    return decode


def run(open_engine, folder):
    """Decodes the folder's jobs, and prints the texts, the times and the peak memory."""
    jobs = json.loads((folder / "jobs.json").read_text())
    decode = open_engine(jobs)
    decode(np.load(folder / "0.npy"), jobs[0])
    texts, seconds = [], []
    for index, job in enumerate(jobs):
        sound, start = np.load(folder / f"{index}.npy"), time.perf_counter()
        texts.append(decode(sound, job))
        seconds.append(time.perf_counter() - start)
    print(json.dumps({"texts": texts, "seconds": seconds, "megabytes": peak_megabytes()}))


def peak_megabytes():
    # On Linux getrusage would count the parent's memory too.
    if (status := Path("/proc/self/status")).exists():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


if __name__ == "__main__":
    run({"stock": stock_whisper, "pocketsphinx": pocketsphinx}[sys.argv[1]], Path(sys.argv[2]))
