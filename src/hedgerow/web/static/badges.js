// Numbered badges that point at a picture's possible ends. Lengths are in the picture's pixels.

import { themed } from "./theme.js";

const LARGEST_RADIUS = 17; // CSS pixels, so that zooming in uncovers the maze
// In radii.
const [TIP, TAIL_WIDTH, EDGE, TYPE_SIZE] = [0.2, 0.6, 0.09, 1.45];
const SNAP = 1.4; // a tap this near a badge's middle, or the place it points at, is on it

const radiusOf = (badges, cssPixel) => Math.min(badges.radius, LARGEST_RADIUS * cssPixel);
const along = ({ place, heading }, length) => place.map((at, axis) => at + length * heading[axis]);

/** The room that badges may need round the picture. */
export const marginFor = ({ radius, reach }) => (reach + 1) * radius;

/** The number of the badge at a point, or null. */
export function badgeAt(badges, [x, y], cssPixel) {
  const radius = radiusOf(badges, cssPixel);
  const gapTo = ([otherX, otherY]) => Math.hypot(otherX - x, otherY - y);
  const gaps = badges.pins.map((pin) =>
    Math.min(gapTo(pin.place), gapTo(along(pin, badges.reach * radius))),
  );
  const least = Math.min(...gaps);
  return least <= SNAP * radius ? gaps.indexOf(least) + 1 : null;
}

/** The badge whose number is `chosen` has the start's colour. */
export function paintBadges(context, badges, cssPixel, chosen) {
  const { pins, reach, colours } = badges;
  const radius = radiusOf(badges, cssPixel);
  for (const [index, pin] of pins.entries()) {
    context.save();
    context.translate(...along(pin, reach * radius));
    context.scale(radius, radius);
    const fill = index + 1 === chosen ? themed("start") : colours.fill;
    paintShape(context, pin.heading, reach, { ...colours, fill });
    context.scale(TYPE_SIZE / 100, TYPE_SIZE / 100); // browsers will not set type a pixel high
    context.font = "bold 100px sans-serif";
    context.textAlign = "center";
    context.fillStyle = colours.ink;
    context.fillText(index + 1, 0, context.measureText("1").actualBoundingBoxAscent / 2);
    context.restore();
  }
}

/** A disc of radius 1 at the origin, with a tail that points back against the heading. */
function paintShape(context, [across, down], reach, { fill, ink, halo }) {
  const [back, spread] = [Math.atan2(-down, -across), Math.asin(TAIL_WIDTH / 2)];
  context.beginPath();
  context.arc(0, 0, 1, back + spread, back - spread);
  context.lineTo((TIP - reach) * across, (TIP - reach) * down);
  context.closePath();
  context.lineJoin = "round";
  for (const [colour, width] of [
    [halo, 4 * EDGE],
    [ink, 2 * EDGE],
  ]) {
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.stroke();
  }
  context.fillStyle = fill;
  context.fill();
}
