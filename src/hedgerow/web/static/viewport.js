// A canvas that zooms and pans. What it shows is a painter's business.
//
// A painter has an `extent` in cells, and `paint(context, view, fresh)`. The context is in cells.
// Unless `fresh`, the canvas still holds the painter's last picture. A painter may be `heavy`, and
// may have a `margin` in cells and a `focus`: the point to zoom on. `toPrint()` gives an element.
// One that `isOnWhite` is shown as on paper, even in the dark theme.

import { crisp, darkMode } from "./theme.js";

const LARGEST_CELL = 150; // CSS pixels
const LEAST_MARGIN = 24; // CSS pixels, for the arrows of enlarged marks
const SETTLE_MS = 140;

export class Viewport {
  zoom = { times: 1, x: 0.5, y: 0.5 }; // the middle of the view, as shares of the extent
  painter = null;
  onZoom = () => {};
  #painted = null;
  #settling = null;

  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.repaint()).observe(canvas.parentElement);
    darkMode.addEventListener("change", () => this.repaint());
  }

  show(painter) {
    this.painter = painter;
    this.canvas.closest("#stage").classList.toggle("daylight", Boolean(painter.isOnWhite));
    this.repaint();
  }

  clear() {
    this.painter = null;
    this.canvas.width = 0;
  }

  repaint(fresh = true) {
    const { canvas, painter } = this;
    if (!painter || !canvas.offsetWidth) return;
    if (fresh || canvas.style.transform || !this.#painted) {
      fresh = true;
      this.#painted = this.#view();
      canvas.style.transform = "";
      canvas.width = this.#painted.width; // which also clears it
      canvas.height = this.#painted.height;
    }
    const { scale, left, top } = this.#painted;
    const context = canvas.getContext("2d");
    context.setTransform(scale, 0, 0, scale, left, top);
    painter.paint(context, this.#painted, fresh);
  }

  /** In CSS pixels. */
  get cellSize() {
    return this.#view().scale / devicePixelRatio;
  }

  /** The point of the maze under a pointer. */
  pointAt({ clientX, clientY }) {
    const frame = this.canvas.parentElement.getBoundingClientRect();
    const { scale, left, top } = this.#view();
    return [
      ((clientX - frame.left) * devicePixelRatio - left) / scale,
      ((clientY - frame.top) * devicePixelRatio - top) / scale,
    ];
  }

  /** Zoom, keeping `point` where it is. */
  zoomBy(factor, point = this.painter?.focus) {
    if (!this.painter) return;
    const { times, x, y } = this.zoom;
    const most = Math.max(1, (LARGEST_CELL * devicePixelRatio) / this.#fittingScale());
    const next = Math.min(Math.max(times * factor, 1), most);
    const [pivotX, pivotY] = point?.map((length, axis) => length / this.painter.extent[axis]) ?? [
      x,
      y,
    ];
    this.moveTo({
      times: next,
      x: pivotX + ((x - pivotX) * times) / next,
      y: pivotY + ((y - pivotY) * times) / next,
    });
  }

  /** Drag the maze by CSS pixels. */
  panBy(across, down) {
    if (!this.painter) return;
    const [width, height] = this.painter.extent.map(
      (length) => (length * this.#view().scale) / devicePixelRatio,
    );
    this.moveTo({ ...this.zoom, x: this.zoom.x - across / width, y: this.zoom.y - down / height });
  }

  /** Pan until a point is a `share` of the view from its edges, but by at `most` so many pixels. */
  keepInView([x, y], share = 0.25, most = Infinity) {
    const { scale, left, top, width, height } = this.#view();
    const within = (value, low, high) => Math.min(Math.max(value, low), high);
    const limit = most * devicePixelRatio;
    const beyond = (place, length) =>
      within(within(place, share * length, (1 - share) * length) - place, -limit, limit);
    const shift = [beyond(left + x * scale, width), beyond(top + y * scale, height)];
    if (this.zoom.times > 1 && shift.some(Boolean))
      this.panBy(...shift.map((length) => length / devicePixelRatio));
  }

  moveTo(zoom) {
    this.setZoom(zoom);
    this.onZoom(this.zoom);
  }

  setZoom({ times, x, y }) {
    const slack = Math.min(0.5, 0.6 - 0.6 / times);
    const [nearX, nearY] = [x, y].map((share) =>
      Math.min(Math.max(share, 0.5 - slack), 0.5 + slack),
    );
    if (times === this.zoom.times && nearX === this.zoom.x && nearY === this.zoom.y) return;
    this.zoom = { times, x: nearX, y: nearY };
    this.canvas.classList.toggle("zoomed", times > 1);
    if (!this.painter?.heavy || !this.#painted) return this.repaint();
    // Stretch the last picture until the gesture ends.
    const [old, view] = [this.#painted, this.#view()];
    const stretch = view.scale / old.scale;
    const [across, down] = ["left", "top"].map(
      (edge) => (view[edge] - old[edge] * stretch) / devicePixelRatio,
    );
    this.canvas.style.transform = `translate(${across}px, ${down}px) scale(${stretch})`;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.repaint(), SETTLE_MS);
  }

  #size() {
    return [this.canvas.offsetWidth, this.canvas.offsetHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
  }

  #fittingScale() {
    const { extent, margin = 1 } = this.painter;
    const room = this.#size().map((length, axis) =>
      Math.min(
        (length - 12 * devicePixelRatio) / (extent[axis] + 2 * margin + 0.3),
        (length - 2 * LEAST_MARGIN * devicePixelRatio) / extent[axis],
      ),
    );
    return Math.max(Math.min(...room, LARGEST_CELL * devicePixelRatio), 1e-4);
  }

  /** In device pixels, placed so that straight walls fall on whole ones. */
  #view() {
    const [width, height] = this.#size();
    const exact = this.#fittingScale() * this.zoom.times;
    const scale = exact > 6 ? Math.floor(exact) : exact;
    const half = (Math.round(crisp(1 / 8, scale) * scale) % 2) / 2;
    const left = Math.round(width / 2 - this.zoom.x * this.painter.extent[0] * scale) + half;
    const top = Math.round(height / 2 - this.zoom.y * this.painter.extent[1] * scale) + half;
    return { scale, left, top, width, height };
  }
}
