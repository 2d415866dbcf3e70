// Requests to the server.

import { Refusal, unpacked } from "./wire.js";

const KEPT_REPLIES = 10;
const recent = new Map();
const languages = [new URLSearchParams(location.search).get("language"), ...navigator.languages]
  .filter((name) => /^[\w-]+$/.test(name ?? ""))
  .join();
let t = (text) => text; // until the catalogue is here

export async function request(path, query, init = {}) {
  const asPage = { ...init, headers: { "X-Hedgerow-Page": languages || "en" } };
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, asPage).catch(() => {
    init.signal?.throwIfAborted();
    throw new Refusal(t("Hedgerow is not answering. Is “hedgerow serve” still running?"));
  });
  if (response.ok) return response;
  const { detail, option, parts } = await response.json().catch(() => ({}));
  const fault = detail ?? `${t("Hedgerow could not do that.")} (${response.status})`;
  throw new Refusal(fault, option, parts);
}

/** A JSON reply. Once `signal` is aborted this throws, so a late reply is never shown. */
export async function get(path, query = {}, signal = undefined) {
  const key = `${path}?${new URLSearchParams(query)}`;
  const reply = recent.has(key)
    ? recent.get(key)
    : unpacked(await (await request(path, query, { signal })).json());
  recent.delete(key);
  recent.set(key, reply);
  if (recent.size > KEPT_REPLIES) recent.delete(recent.keys().next().value);
  signal?.throwIfAborted();
  return reply;
}

export const forgetReplies = () => recent.clear();

export async function post(path, body, query = {}) {
  return (await request(path, query, { method: "POST", body })).json();
}

export const catalogue = await get("options");
t = (text) => catalogue.messages[text]?.[0] ?? text;
export const byName = (options) =>
  Object.fromEntries(options.map((option) => [option.name, option]));
