// The wheel, keys and pointers on a viewport.

import { isForAControl } from "./keys.js";

const TAP_PIXELS = 8;
const SHAKY_TAP_PIXELS = 20; // for a finger that comes back to where it landed
const RESTING_MS = 600; // a finger that stays down longer has not tapped
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

/**
 * `currentView()` may have `onTap(point, hasRested)` and `onHover(point)`. To take a drag over from
 * panning, it has `grabs(point, isFinger, withShift)`, `onSteer(from, to)` and `onRelease()`, and
 * perhaps `onCancel()` for one that is broken off.
 */
export function listenTo(viewport, currentView) {
  const { canvas } = viewport;
  const pointers = new Map();
  let [gesture, first] = [null, null]; // a tap until it moves, then steer or pan; or a pinch
  let furthest = 0;
  let interrupted = null; // what the first finger was doing when a second landed

  canvas.addEventListener(
    "wheel",
    (event) => {
      const lines = event.deltaMode ? 30 : 1;
      const factor = Math.exp(-event.deltaY * lines * (event.ctrlKey ? 0.01 : 0.002));
      if (!viewport.painter || (factor < 1 && viewport.zoom.times === 1)) return; // the page may scroll
      event.preventDefault();
      viewport.zoomBy(factor, viewport.pointAt(event));
    },
    { passive: false },
  );

  canvas.addEventListener("keydown", (event) => {
    if (isForAControl(event)) return;
    if (event.key in ZOOMS) viewport.zoomBy(ZOOMS[event.key]);
    if (event.key in PANS && (event.shiftKey || !currentView().onKey) && viewport.zoom.times > 1) {
      event.preventDefault();
      viewport.panBy(...PANS[event.key]);
    }
  });

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button || !viewport.painter) return;
    canvas.setPointerCapture(event.pointerId);
    if (event.isPrimary) pointers.clear();
    interrupted = pointers.size ? { gesture, times: viewport.zoom.times } : null;
    if (interrupted) currentView().onCancel?.();
    if (interrupted) gesture = "pinch";
    else [gesture, first, furthest] = ["tap", event, 0];
    pointers.set(event.pointerId, event);
  });

  canvas.addEventListener("pointermove", (event) => {
    let before = pointers.get(event.pointerId);
    if (!before) return viewport.painter && currentView().onHover?.(viewport.pointAt(event));
    pointers.set(event.pointerId, event);
    const [view, other] = [currentView(), [...pointers.values()].find((one) => one !== event)];
    furthest = Math.max(furthest, distance(first, event));
    if (gesture === "tap" && furthest > TAP_PIXELS) {
      const isGrabbed = view.grabs?.(viewport.pointAt(first), isFinger(event), first.shiftKey);
      gesture = isGrabbed ? "steer" : "pan";
      before = first;
    }
    const [across, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    if (other) {
      const factor = distance(event, other) / Math.max(distance(before, other), 1);
      const [clientX, clientY] = ["clientX", "clientY"].map((at) => (before[at] + other[at]) / 2);
      viewport.zoomBy(factor, viewport.pointAt({ clientX, clientY }));
      viewport.panBy(across / 2, down / 2);
    } else if (gesture === "steer")
      view.onSteer?.(viewport.pointAt(before), viewport.pointAt(event));
    else if (gesture === "pan" && viewport.zoom.times > 1) viewport.panBy(across, down);
    else if (gesture === "pan" && isFinger(event)) scrollBy(0, -down);
  });

  canvas.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const isBack = furthest < SHAKY_TAP_PIXELS && distance(first, event) <= TAP_PIXELS;
    const hasRested = isFinger(event) && event.timeStamp - first.timeStamp > RESTING_MS;
    if (gesture === "pinch") {
      const wasStray = Math.abs(viewport.zoom.times / interrupted.times - 1) < 0.1;
      if (wasStray && interrupted.gesture === "steer" && !event.isPrimary) gesture = "steer";
    } else if (isBack) currentView().onTap?.(viewport.pointAt(event), hasRested);
    else if (gesture === "steer") currentView().onRelease?.();
  });
  canvas.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    currentView().onCancel?.();
  });
  canvas.addEventListener("pointerleave", () => currentView().onHover?.(null));
}

const isFinger = ({ pointerType }) => pointerType === "touch";

function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
