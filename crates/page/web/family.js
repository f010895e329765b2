// A position with an N in it: who wins each member, and what is proved or conjectured of them all.

import { link } from "./address.js";
import { button, counted, fill, html } from "./dom.js";
import { askWithFile, download, fileName } from "./server.js";

/** @import { Address } from "./address.js" */
/** @import { Family } from "./types.js" */

/**
 * The address of one member.
 * @param {Address} address
 * @param {number} number
 */
function memberLink(address, number) {
  const { position = "" } = address;
  const member = position.includes("N") ? position.replace(/(?<=\s\S*)N/g, String(number)) : `${position} ${number}`;
  return link({ ...address, position: member, view: undefined });
}

/**
 * @param {Address} address
 * @param {Family["members"]} members
 */
function memberTable(address, members) {
  const hasValues = members.some(({ value }) => value !== null);
  const headings = ["N", "Outcome", hasValues && "Value"].map((text) => text && html("th", { scope: "col" }, text));
  const rows = members.map(({ number, outcome, value }) =>
    html(
      "tr",
      "",
      html("th", { scope: "row" }, html("a", { href: memberLink(address, number) }, String(number))),
      html("td", "", outcome ?? "?"),
      hasValues && html("td", "", html("code", "", value ?? "?")),
    ),
  );
  const key = "L or R: that player wins, whoever starts. N: whoever starts wins. P: whoever starts loses.";
  return html(
    "table",
    "",
    html("caption", "quiet", key),
    html("thead", "", html("tr", "", headings)),
    html("tbody", "", rows),
  );
}

/** @param {string} text The library's picture, in SVG. */
function plotFigure(text) {
  return html("figure", "", new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/**
 * @param {Address} address
 * @param {Family} family
 * @param {Blob} file
 */
function proofCard(address, { proof }, file) {
  return html(
    "div",
    "card proof accepted",
    html("h3", "", html("span", "seal"), "The checker accepted the proof"),
    html("p", "", `It has ${counted(proof.steps, "step")}. It covers every outcome shown, and no conjecture.`),
    button("Download the proof", () => download(file, `${fileName(address)}.proof`)),
  );
}

/**
 * Shows the family that the address names, and says whether it names one.
 * @param {HTMLElement} main
 * @param {Address} address
 * @param {AbortSignal} signal
 */
export async function showFamily(main, address, signal) {
  if (address.position === undefined) return false;
  const { result: family, file } = await askWithFile("family", address, signal);
  if (!family) return false;
  const { title, findings, members, plot } = family;
  const mayHaveValues = members.length > 0 && !address.misere && members.every(({ value }) => value === null);
  const section = html(
    "section",
    "family",
    html("h1", "", title, address.misere && html("small", "", " misère: whoever has no move wins")),
    html("div", { role: "status" }, ...findings.map((finding) => html("p", "lead", finding))),
    plot && plotFigure(plot),
    proofCard(address, family, file),
    mayHaveValues && html("p", "", html("a", { href: link({ ...address, view: "values" }) }, "Find the values too")),
    members.length > 0 && memberTable(address, members),
  );
  fill(main, section);
  return true;
}
