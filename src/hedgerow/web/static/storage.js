// What the browser keeps between visits. One that refuses, or is full, simply keeps nothing.

export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`hedgerow-${name}`));
  } catch {
    return null;
  }
}

export function store(name, value) {
  try {
    localStorage.setItem(`hedgerow-${name}`, JSON.stringify(value));
  } catch {}
}
