// The wheel, keys and pointers on a viewport.

import { isForAControl } from "./dom.js";

const TAP_PIXELS = 6;
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

/** `currentView()` may have `onTap(point)`, and `onSteer(point, isPress)` to take over from panning. */
export function listenTo(viewport, currentView) {
  const { canvas } = viewport;
  const pointers = new Map();
  let travelled = 0;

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
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, event);
    if (pointers.size === 1) currentView().onSteer?.(viewport.pointAt(event), true);
  });

  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    travelled += distance(before, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      viewport.zoomBy(
        distance(event, other) / Math.max(distance(before, other), 1),
        viewport.pointAt(other),
      );
    } else if (currentView().onSteer) {
      currentView().onSteer(viewport.pointAt(event));
    } else if (travelled > TAP_PIXELS) {
      viewport.panBy(event.clientX - before.clientX, event.clientY - before.clientY);
    }
  });

  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled <= TAP_PIXELS)
      currentView().onTap?.(viewport.pointAt(event));
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
}

function distance(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
