// What keeps a maze from being perfect: its loops, and the parts that are cut off.

/**
 * The number of `loops`, which is how many walls it takes to close them all, and the passages that
 * lie `onLoops`; the number of `parts` besides the largest, and the cells of each that is `cutOff`.
 */
export function flawsOf(walls) {
  const reached = new Map();
  const regions = [];
  for (const cell of walls.cells) if (!reached.has(cell)) regions.push(flood(walls, cell, reached));
  const largest = regions.reduce((one, other) => (other.length > one.length ? other : one));

  // Each passage that the floods had no need of closes one loop through those that they took.
  const onLoops = new Set();
  let loops = 0;
  for (const [wall, { cell, other }] of walls.all.entries()) {
    if (!walls.isOpen(wall)) continue;
    let [deeper, higher] = [reached.get(cell), reached.get(other)];
    if (deeper.wall === wall || higher.wall === wall) continue;
    loops++;
    onLoops.add(wall);
    while (deeper !== higher) {
      if (deeper.depth < higher.depth) [deeper, higher] = [higher, deeper];
      onLoops.add(deeper.wall);
      deeper = deeper.before;
    }
  }
  // Among lone cells, none has a better claim than the others to be the maze.
  const cutOff = regions.filter((one) => one !== largest || (one.length === 1 && regions[1]));
  return { loops, onLoops, parts: regions.length - 1, cutOff };
}

/** The passages of the shortest loop through one that lies on a loop. */
export function loopThrough(walls, wall) {
  const [reached, [first, last]] = [new Map(), walls.endsOf(wall)];
  flood(walls, first, reached, wall);
  const loop = [wall];
  for (let step = reached.get(last); step.before; step = step.before) loop.push(step.wall);
  return loop;
}

/** The cells that can be reached from one, nearest first. `reached` is told how each was. */
function flood(walls, first, reached, barred = null) {
  const queue = [first];
  reached.set(first, { depth: 0, wall: null, before: null });
  for (const cell of queue) {
    const before = reached.get(cell);
    for (const { wall, other } of walls.around[cell]) {
      if (wall === barred || !walls.isOpen(wall) || reached.has(other)) continue;
      reached.set(other, { depth: before.depth + 1, wall, before });
      queue.push(other);
    }
  }
  return queue;
}
