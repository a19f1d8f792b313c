// The current step and its ingredients, in the largest type that fits.
import { byId, element, setText } from "./elements.js";

const words = byId("words");
const ingredients = byId("ingredients");
const MOST_SEGMENTS = 30;
const SMALLEST_FIT = 0.62;

const marked = (runs) => runs.map((run) => (run.kind ? element("mark", run.kind, run.text) : run.text));

export function drawStep(dish) {
  const atOverview = dish.step === 0 && !dish.finished;
  const title = atOverview ? dish.title : dish.stepTitle;
  const parts = dish.parts.map((runs) => element("p", "", ...marked(runs)));
  if (!atOverview) parts[dish.part]?.setAttribute("aria-current", "true");
  words.replaceChildren(...(title ? [element("h2", "", title)] : []), ...parts);
  ingredients.replaceChildren(...dish.ingredients.map((runs) => element("li", "", ...marked(runs))));
  document.body.classList.toggle("overview", atOverview);

  setText(byId("place"), dish.place);
  setText(byId("announcement"), `${dish.place}. ${parts[dish.part]?.textContent ?? ""}`);
  setText(byId("needs-heading"), atOverview ? "Ingredients" : "For this step");
  setText(byId("coming-up").lastElementChild, dish.comingUp);
  setText(byId("next").firstElementChild, atOverview ? "Begin" : "Next");
  byId("coming-up").hidden = !dish.comingUp;
  byId("close-dish").hidden = !dish.finished;
  byId("time-step").hidden = atOverview || !dish.parts.flat().some((run) => run.kind === "time");
  drawProgress(dish);
  fitText();
}

function drawProgress({ step, stepCount, finished }) {
  const count = Math.min(stepCount, MOST_SEGMENTS);
  const reached = finished ? count : Math.ceil((step * count) / stepCount);
  const segments = Array.from({ length: count }, (_, index) => element("i", index < reached ? "lit" : ""));
  byId("segments").replaceChildren(...segments);
}

function shrinkToFit(box) {
  const fitsAt = (scale) => {
    box.style.setProperty("--fit", scale);
    return box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
  };
  if (fitsAt(1)) return;
  let [fits, tooBig] = [SMALLEST_FIT, 1];
  while (tooBig - fits > 0.03) {
    const middle = (fits + tooBig) / 2;
    if (fitsAt(middle)) fits = middle;
    else tooBig = middle;
  }
  fitsAt(fits);
}

// Below the smallest size that reads from across a room, the step scrolls to the part being read.
function fitText() {
  shrinkToFit(ingredients);
  shrinkToFit(words);
  const current = words.querySelector("[aria-current]");
  const spare = current ? Math.max(0, words.clientHeight - current.offsetHeight) : 0;
  const inFirstScreen = !current || current.offsetTop <= spare;
  words.scrollTop = inFirstScreen ? 0 : current.offsetTop - spare / 3;
}

// Timers and warnings take room from the step as they come and go.
const resizes = new ResizeObserver(() => requestAnimationFrame(fitText));
resizes.observe(words);
resizes.observe(ingredients);
