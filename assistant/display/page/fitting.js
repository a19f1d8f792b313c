// The largest type that fits. A cook with wet hands cannot scroll, so what is out of sight is pointed out.
import { byId, setText } from "./elements.js";

const words = byId("words");
const ingredients = byId("ingredients");
const SMALLEST_FIT = 0.62;

const fits = (box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;

function shrinkToFit(box) {
  const fitsAt = (scale) => {
    box.style.setProperty("--fit", scale);
    return fits(box);
  };
  if (fitsAt(1) || !fitsAt(SMALLEST_FIT)) return;
  let [small, tooBig] = [SMALLEST_FIT, 1];
  while (tooBig - small > 0.03) {
    const middle = (small + tooBig) / 2;
    if (fitsAt(middle)) small = middle;
    else tooBig = middle;
  }
  fitsAt(small);
}

function fitBoth() {
  ingredients.classList.remove("run-on");
  shrinkToFit(ingredients);
  ingredients.classList.toggle("run-on", !fits(ingredients));
  shrinkToFit(words);
}

// Below the smallest size that reads from across a room, the step scrolls to the part being read.
export function fitText() {
  const current = words.querySelector("[aria-current]");
  const spareRoom = () => words.clientHeight - (current?.offsetHeight ?? 0);
  document.body.classList.remove("crowded");
  fitBoth();
  if (spareRoom() < 0) {
    document.body.classList.add("crowded");
    fitBoth();
  }
  const spare = Math.max(0, spareRoom());
  words.scrollTop = !current || current.offsetTop <= spare ? 0 : current.offsetTop;
  pointOutTheRest();
}

function pointOutTheRest() {
  const isBelow = (item, box) => item.offsetTop + item.offsetHeight * 0.8 > box.scrollTop + box.clientHeight;
  const below = [...ingredients.querySelectorAll("li:not(.heading)")].filter((item) => isBelow(item, ingredients));
  setText(byId("unseen-needs"), below.length ? `${below.length} more ↓` : "");
  for (const box of [words, ingredients]) {
    box.classList.toggle("more-above", box.scrollTop > 1);
    box.classList.toggle("more-below", Boolean(box.lastElementChild) && isBelow(box.lastElementChild, box));
  }
}

// Timers and warnings take room from the step as they come and go.
const resizes = new ResizeObserver(() => requestAnimationFrame(fitText));
for (const box of [words, ingredients]) box.addEventListener("scroll", pointOutTheRest);
for (const box of [document.querySelector("main"), byId("timers"), document.body]) resizes.observe(box);
