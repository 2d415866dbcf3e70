// What replies are made of, whether a server sends them or a saved page carries them.

const ARRAYS = { uint8: Uint8Array, int32: Int32Array, float32: Float32Array };

export class Refusal extends Error {
  /** `parts` is the message in pieces: text, and each `option` that it names, with any `value`. */
  constructor(message, option, parts = [message]) {
    super(message);
    Object.assign(this, { option, parts });
  }
}

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function unpacked(reply) {
  for (const [name, value] of Object.entries(reply ?? {})) {
    if (value?.packed) reply[name] = new ARRAYS[value.packed](bytesOf(value.data).buffer);
    else if (value?.constructor === Object) unpacked(value);
  }
  return reply;
}
