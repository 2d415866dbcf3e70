// Writes the page's address. Safari throws after 100 changes in 30 seconds, so they are rationed.

const BURST = 20; // notes that may come at once
const NOTE_EVERY_MS = 500; // after those

let credit = { notes: BURST, time: 0 };
let waiting = null; // a change that could not be made yet
let retry = null;

export const queryOf = (values) =>
  `?${new URLSearchParams(values)}`.replaceAll("%2C", ",").replaceAll("%3A", ":");

/** A step that Back undoes. */
export function pushAddress(values) {
  if (waiting) write(waiting); // so that Back returns to all that was on screen
  write({ values, isStep: true });
}

/** A change to the present step, which may be made a moment later. */
export function noteAddress(values) {
  const change = { values, isStep: waiting?.isStep ?? false };
  const time = performance.now();
  credit = { notes: Math.min(credit.notes + (time - credit.time) / NOTE_EVERY_MS, BURST), time };
  if (credit.notes < 1) return postpone(change);
  credit.notes--;
  write(change);
}

function write(change) {
  forgetWaiting();
  const query = queryOf(change.values);
  const hasAddress = /^(https?|file):/.test(location.href); // a saved page may be shown without one
  if (!hasAddress || query === location.search) return;
  try {
    history[change.isStep ? "pushState" : "replaceState"](null, "", query);
  } catch {
    postpone(change);
  }
}

function postpone(change) {
  waiting = change;
  retry ??= setTimeout(() => {
    retry = null;
    noteAddress(waiting.values);
  }, NOTE_EVERY_MS);
}

function forgetWaiting() {
  clearTimeout(retry);
  [waiting, retry] = [null, null];
}

addEventListener("popstate", forgetWaiting);
