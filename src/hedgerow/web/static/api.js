// Requests to the server.

import { stored } from "./storage.js";
import { Refusal, unpacked } from "./wire.js";

const KEPT_REPLIES = 10;
const SERVER_ERROR = 500;
const recent = new Map();
const linked = new URLSearchParams(location.search).get("language");
const languages = [linked, stored("language"), ...navigator.languages]
  .filter((name) => /^[\w-]+$/.test(name ?? ""))
  .join();
let t = (text) => text; // until the catalogue is here

/** A reply's `headers`, and its `content` as "json" or as a "blob". */
export async function request(path, query, { as = "json", ...init } = {}) {
  const asPage = { ...init, headers: { "X-Hedgerow-Page": languages || "en" } };
  const unanswered = () => {
    init.signal?.throwIfAborted();
    const fault = t("Hedgerow is not answering. Is “hedgerow serve” still running?");
    throw Object.assign(new Refusal(fault), { mayPass: true });
  };
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, asPage).catch(
    unanswered,
  );
  const { ok, headers, status } = response;
  if (ok) return { headers, content: await response[as]().catch(unanswered) };
  const { detail, option, parts, isLost } = await response.json().catch(() => ({}));
  const fault = detail ?? `${t("Hedgerow could not do that.")} (${status})`;
  throw Object.assign(new Refusal(fault, option, parts), {
    isLost,
    mayPass: status >= SERVER_ERROR,
  });
}

/** A JSON reply. Once `signal` is aborted this throws, so a late reply is never shown. */
export async function get(path, query = {}, signal = undefined) {
  const key = `${path}?${new URLSearchParams(query)}`;
  const reply = recent.has(key)
    ? recent.get(key)
    : unpacked((await request(path, query, { signal })).content);
  recent.delete(key);
  recent.set(key, reply);
  if (recent.size > KEPT_REPLIES) recent.delete(recent.keys().next().value);
  signal?.throwIfAborted();
  return reply;
}

export const forgetReplies = () => recent.clear();

export async function post(path, body, query = {}) {
  return (await request(path, query, { method: "POST", body })).content;
}

export const catalogue = await get("options");
t = (text) => catalogue.messages[text]?.[0] ?? text;
export const byName = (options) =>
  Object.fromEntries(options.map((option) => [option.name, option]));
