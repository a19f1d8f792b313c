"""How long the kitchen display takes to show a change: python scripts/bench_display.py [ROUNDS]

A command is timed from entering the loop's queue, and a button from its click, until headless Chromium has
drawn the frame with the new step. The loop, the kitchen and the server are the real ones, on loopback.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from display.counter import SIZES, Counter, chromium

# A task queued from a frame's callback runs once that frame is painted.
WATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  document.addEventListener("click", () => { window.clickedAt = now(); }, { capture: true, once: true });
  window.drawnAt = new Promise((drawn) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => drawn(now())));
    });
    watcher.observe(document.getElementById("words"), { childList: true });
  });
}"""


def report(name: str, delays: list[float]) -> None:
    slow = statistics.quantiles(delays, n=20)[-1]
    print(f"{name}: median {statistics.median(delays):.0f} ms, 95% {slow:.0f} ms, worst {max(delays):.0f} ms")


def main(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        width, height = SIZES["tablet-on-its-side"]
        page = browser.new_page(viewport={"width": width, "height": height})
        with closing(Counter(Path(folder), "Pecan Sticky Buns")) as buns:
            buns.say("go to step one", "set a dough timer for ten minutes", "set an egg timer for five minutes")
            page.goto(buns.url)
            page.wait_for_selector("#words [aria-current]")
            commands, buttons = [], []
            for turn in range(rounds):
                page.evaluate(WATCH)
                sent_at = time.time() * 1000
                buns.events.type(f"go to step {2 + turn % 2 * 3}")
                commands.append(page.evaluate("drawnAt") - sent_at)
                time.sleep(0.1)
                page.evaluate(WATCH)
                page.click("#next")
                buttons.append(page.evaluate("async () => await drawnAt - clickedAt"))
                time.sleep(0.1)
    report("command to screen", commands)
    report("button to screen", buttons)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
