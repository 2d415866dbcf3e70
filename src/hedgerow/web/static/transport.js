// Run, pause, step, speed and the timeline.

import { byId } from "./dom.js";
import { remember, state } from "./state.js";
import { counted, figure, t } from "./words.js";

const USUAL_SECONDS = 25;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const [timeline, speed, runButton] = ["timeline", "speed", "run"].map(byId);

let showStep = null;
let last = 0;
let place = 0; // in steps, with a fraction while running
let frameRequest = null;

const stepsASecond = () => 10 ** (speed.valueAsNumber / 10);

/**
 * Take charge of a film whose steps go up to `lastStep`, until `signal` is aborted. While it runs,
 * `onStep` gets fractions too.
 */
export function load(lastStep, onStep, signal) {
  [last, showStep] = [lastStep, onStep];
  timeline.max = last;
  speed.value = 10 * Math.log10(Number(state.speed) || Math.max(last / USUAL_SECONDS, 4));
  describeSpeed();
  goTo(Math.floor(Number(state.step)) || 0);
  if (!state.step && !reducedMotion.matches) setRunning(true);
  signal.addEventListener("abort", () => {
    setRunning(false);
    showStep = null;
  });
}

export function onKey(event) {
  const button = byId(
    { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", " ": "run" }[event.key],
  );
  if (!button || event.shiftKey || (event.key === " " && event.target.closest("button, summary")))
    return;
  event.preventDefault();
  button.click();
}

function goTo(step) {
  place = Math.min(Math.max(step, 0), last);
  timeline.value = Math.floor(place);
  byId("step").textContent = `${figure(timeline.valueAsNumber)} / ${figure(last)}`;
  showStep?.(place);
}

function stopAt(step) {
  if (!showStep) return;
  setRunning(false);
  goTo(Math.floor(step));
  remember({ step: String(place) });
}

function setRunning(running) {
  cancelAnimationFrame(frameRequest);
  frameRequest = null;
  runButton.setAttribute("aria-label", running ? t("Pause") : t("Run"));
  runButton.querySelector("use").setAttribute("href", `#icon-${running ? "pause" : "play"}`);
  let before = performance.now();
  const advance = () => {
    const now = performance.now();
    goTo(place + (stepsASecond() * Math.min(now - before, 250)) / 1000);
    before = now;
    if (place < last) frameRequest = requestAnimationFrame(advance);
    else stopAt(last);
  };
  if (running) frameRequest = requestAnimationFrame(advance);
}

function describeSpeed() {
  const steps = Math.round(stepsASecond());
  speed.ariaValueText = counted("{count} step a second", "{count} steps a second", steps);
}

runButton.addEventListener("click", () => {
  if (frameRequest || !showStep) return stopAt(place);
  if (place >= last) goTo(0);
  remember({ step: "" });
  setRunning(true);
});
byId("first").addEventListener("click", () => stopAt(0));
byId("back").addEventListener("click", () => stopAt(place - 1));
byId("forward").addEventListener("click", () => stopAt(place + 1));
byId("last").addEventListener("click", () => stopAt(last));
timeline.addEventListener("input", () => {
  setRunning(false);
  goTo(timeline.valueAsNumber);
});
timeline.addEventListener("change", () => stopAt(timeline.valueAsNumber));
speed.addEventListener("change", () => {
  describeSpeed();
  remember({ speed: String(Number(stepsASecond().toPrecision(3))) });
});
