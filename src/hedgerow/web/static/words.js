// The page's language. Every text that a user sees goes through `t` or `counted`.

import { catalogue } from "./api.js";

const { language, messages, pluralForms } = catalogue;
const formsOf = (text) => (Object.hasOwn(messages, text) ? messages[text] : undefined);
const filled = (text, values) => text.replace(/{(\w+)}/g, (whole, name) => values[name] ?? whole);

export const t = (text, values = {}) => filled(formsOf(text)?.[0] ?? text, values);
export const figure = (value) => value.toLocaleString(language, { maximumFractionDigits: 1 });

export function counted(one, many, count, values = {}) {
  const form = pluralForms[count < 200 ? count : 100 + (count % 100)];
  return filled((formsOf(one) ?? [one, many])[form], { count: figure(count), ...values });
}

/** An option's value, as a menu shows it. */
export const choiceOf = (name) => t(name[0].toUpperCase() + name.slice(1).replaceAll("_", " "));

document.documentElement.lang = language;
for (const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walk.nextNode(); )
  if (walk.currentNode.parentElement.translate && walk.currentNode.length < 999)
    walk.currentNode.data = walk.currentNode.data.replace(/\S(.*\S)?/, (text) => t(text));
for (const name of ["title", "aria-label"]) {
  for (const part of document.body.querySelectorAll(`[${name}]`))
    part.setAttribute(name, t(part.getAttribute(name)));
}
