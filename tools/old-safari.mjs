// Fails if the page uses a feature that the oldest supported Safari lacks, by MDN's data.
//
// Scripts have no types, so a method is known only by its name, and counts as too new when no
// interface had one of that name. eslint-plugin-compat misses `list.toSorted()` for that reason.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "acorn";
import { full as walkScript } from "acorn-walk";
import * as cssTree from "css-tree";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST_IOS = "15.4";
const NEWEST_SYNTAX = 2022; // of which that Safari lacks only static blocks and look-behind
const PAGE = new URL("../src/hedgerow/web/static/", import.meta.url);
// The page works without these.
const OPTIONAL = new Set([
  "@page",
  "cursor",
  "forced-colors",
  "resize",
  "user-select", // given with its prefix too
]);

/** Whether one of MDN's features is too new. One that MDN does not list is not. */
function isTooNew(feature) {
  const support = feature?.__compat?.support.safari_ios;
  const isOldEnough = ({ version_added: added, prefix, flags, alternative_name: alias }) =>
    added && !prefix && !flags && !alias && versionOf(added) <= versionOf(OLDEST_IOS);
  return Boolean(support) && ![support].flat().some(isOldEnough);
}

function versionOf(text) {
  const [major, minor = 0] = text.replace("≤", "").split(".").map(Number);
  return 100 * major + minor;
}

const globalNamed = (name) => api[name] ?? javascript.builtins[name];

/** For each name of a method or property, its feature in every interface that has one. */
const members = new Map();
for (const owner of [...Object.values(api), ...Object.values(javascript.builtins)]) {
  for (const [name, feature] of Object.entries(owner))
    members.set(name, [...(members.get(name) ?? []), feature]);
}

function nodesOf(script) {
  const nodes = [];
  const tree = parse(script, { ecmaVersion: NEWEST_SYNTAX, sourceType: "module", locations: true });
  walkScript(tree, (node) => nodes.push(node));
  return nodes;
}

/** The names that the page gives to its own variables, methods and properties. */
function ownNamesIn(nodes) {
  return nodes.flatMap((node) => {
    const keys = [node, ...(node.properties ?? [])].map((one) => one.key?.name);
    const imported = node.specifiers?.map((one) => one.local.name) ?? [];
    return [node.id?.name, ...keys, ...imported];
  });
}

/** The name of the feature that a node of a script uses, if that is too new. */
function tooNewInScript(node, ownNames) {
  if (node.type === "StaticBlock") return "a static block";
  if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) return "look-behind";
  if (node.callee?.type === "MemberExpression") return tooNewMember(node.callee, ownNames);
  if (node.callee) {
    const { name } = node.callee;
    const isLacking = [globalNamed(name), globalNamed(name)?.[name], api.Window[name]].some(
      isTooNew,
    );
    return isLacking && !ownNames.has(name) && `${name}()`;
  }
  // A property of one word, such as `token`, is more likely a field of the server's reply.
  const isOneWord = /^[a-z]+$/.test(node.property?.name);
  return node.type === "MemberExpression" && !isOneWord && tooNewMember(node, ownNames);
}

function tooNewMember(node, ownNames) {
  if (node.computed) return false;
  const [object, { name }] = [node.object.name, node.property];
  if (/^[A-Z]/.test(object ?? "") && globalNamed(object) && !ownNames.has(object)) {
    const owner = globalNamed(object);
    return [owner, owner[name], owner[`${name}_static`]].some(isTooNew) && `${object}.${name}`;
  }
  const isOwn = ownNames.has(name) || node.property.type === "PrivateIdentifier";
  return !isOwn && members.get(name)?.every(isTooNew) && `.${name}`;
}

/** The same for a node of a style sheet, within its `rule` and `declaration`. */
function tooNewInStyle({ type, name, property }, { rule, declaration }) {
  const { properties, selectors, types } = css;
  switch (type) {
    case "Rule":
    case "NestingSelector":
      return rule && "nesting";
    case "Raw":
      return "syntax that css-tree cannot read, such as nesting";
    case "FeatureRange":
      return "range syntax";
    case "Atrule":
      return (rule && "nesting") || (isTooNew(css["at-rules"][name]) && `@${name}`);
    case "Feature":
      return isTooNew(css["at-rules"].media[name]) && name;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return isTooNew(selectors[name]) && `:${name}`;
    case "Declaration":
      return isTooNew(properties[property]) && property;
    case "Function":
      return isTooNew(types[name] ?? types.color[name]) && `${name}()`;
    case "Identifier": {
      if (!declaration || OPTIONAL.has(declaration.property)) return false;
      // MDN lists the grid's keywords only under the longhand properties.
      const longhand = declaration.property.replace(/^grid(-template)?$/, "grid-template-rows");
      return isTooNew(properties[longhand]?.[name]) && `${declaration.property}: ${name}`;
    }
    default:
      return false;
  }
}

const sources = readdirSync(PAGE).map((file) => [file, readFileSync(new URL(file, PAGE), "utf8")]);
const ofKind = (extension) => sources.filter(([file]) => file.endsWith(extension));

const faults = new Set();

function report(place, feature) {
  if (feature && !OPTIONAL.has(feature)) faults.add(`${place}: iOS ${OLDEST_IOS} lacks ${feature}`);
}

const inlineScripts = ofKind(".html").flatMap(([file, text]) =>
  [...text.matchAll(/<script>(.*?)<\/script>/gs)].map(([, script]) => [`${file}'s script`, script]),
);
const scripts = [...ofKind(".js"), ...inlineScripts].map(([file, text]) => [file, nodesOf(text)]);
const ownNames = new Set(scripts.flatMap(([, nodes]) => ownNamesIn(nodes)));
for (const [file, nodes] of scripts) {
  for (const node of nodes)
    report(`${file}:${node.loc.start.line}`, tooNewInScript(node, ownNames));
}

for (const [file, text] of ofKind(".css")) {
  const tree = cssTree.parse(text, { positions: true, parseCustomProperty: true });
  cssTree.walk(tree, function (node) {
    report(`${file}:${node.loc?.start.line}`, tooNewInStyle(node, this));
  });
}

for (const [file, text] of ofKind(".html")) {
  if (text.includes("importmap")) report(file, "import maps");
  for (const [, tag, attributes] of text.matchAll(/<(\w+)([^>]*)>/g)) {
    report(file, isTooNew(html.elements[tag]) && `<${tag}>`);
    for (const [, name] of attributes.matchAll(/([\w-]+)(?:="[^"]*")?/g))
      report(file, isTooNew(html.elements[tag]?.[name] ?? html.global_attributes[name]) && name);
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
