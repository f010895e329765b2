// Checking a proof that the user brings, or has changed.

import { link } from "./address.js";
import { button, counted, fill, html, setback, withCode } from "./dom.js";
import { ask, askWithFile } from "./server.js";
import { size } from "./task.js";

/** @import { Address } from "./address.js" */
/** @import { Report } from "./types.js" */

/** The server's limit, known here so that a larger file is not sent at all. A static site keeps to it too. */
const LARGEST = 64 * 2 ** 20;
/** A larger proof, in its binary form, is not put into the editor. */
const LARGEST_EDITED = 32 * 2 ** 10;

const picker = html("input", { type: "file", "aria-label": "A proof to check" });
const outcome = html("div", { role: "status" });
let work = new AbortController();

picker.addEventListener("change", () => picker.files?.[0] && checkFile(picker.files[0]));

export const checkView = html(
  "section",
  "checker",
  html("h1", "", "Check a proof"),
  html(
    "p",
    "lead",
    "The checker shares no code with the solver. Change one line of a text proof, and see what it says.",
  ),
  html(
    "label",
    "drop",
    html("strong", "", "Drop a proof here"),
    html("span", "quiet", "or choose a file, text or binary"),
    picker,
  ),
  outcome,
);

/**
 * @param {Report} report
 * @param {string} name
 */
function describe(report, name) {
  const heading = html("h2", "", html("span", "seal"), report.accepted ? "Accepted" : "Rejected");
  if (!report.accepted)
    return html(
      "div",
      "card report rejected",
      heading,
      html("p", "quiet", name),
      html("p", "", withCode(report.reason)),
    );
  const { position, play, rules, claims, moves, lemmas, steps, bytes } = report;
  // A claim about an arena says where play starts, and its position is no text that can be opened.
  const isPlayable = !position.includes("@") && claims.some((claim) => /^\w+ starts,/.test(claim));
  const href = link({ position, misere: play === "misere" });
  /** @type {[string, Node | string][]} */
  const rows = [
    ["File", name],
    ["Position", html("code", "", isPlayable ? html("a", { href }, position) : position)],
    ["Play", play],
    ...rules.map((text) => /** @type {[string, Node]} */ (["Rules", html("code", "", text)])),
    ...claims.map(
      (claim, index) =>
        /** @type {[string, string]} */ (["Claim", moves[index] ? `${claim}, by ${moves[index]}` : claim]),
    ),
    ["Lemmas", lemmas.join(", ") || "none"],
    ["Size", `${counted(steps, "step")} in ${size(bytes)}`],
  ];
  const list = html(
    "dl",
    "",
    rows.flatMap(([term, text]) => [html("dt", "", term), html("dd", "", text)]),
  );
  return html("div", "card report accepted", heading, list);
}

/** @param {File} file */
export async function checkFile(file) {
  work.abort();
  work = new AbortController();
  const { signal } = work;
  fill(outcome, html("p", "quiet", `Checking ${file.name}…`));
  try {
    if (file.size > LARGEST)
      throw new Error(`The page checks up to ${size(LARGEST)}. For this proof, run bouton check.`);
    fill(outcome, describe(await ask("check", file, signal), file.name));
  } catch (error) {
    if (!signal.aborted)
      fill(
        outcome,
        setback(error, () => checkFile(file)),
      );
  }
  picker.value = "";
}

/**
 * A proof in an editor, beside the checker's report on it.
 * @param {string} proof
 * @param {AbortSignal} signal
 */
function proofEditor(proof, signal) {
  const text = html("textarea", { "aria-label": "The proof", spellcheck: "false", autocapitalize: "off", wrap: "off" });
  const report = html("div", { role: "status" });
  let checking = new AbortController();
  const check = async () => {
    checking.abort();
    checking = new AbortController();
    const either = AbortSignal.any([signal, checking.signal]);
    const name = text.value === proof ? "the solver’s proof" : "your version";
    try {
      fill(report, html("p", "quiet", "Checking…"));
      fill(report, describe(await ask("check", new Blob([text.value]), either), name));
    } catch (error) {
      if (!either.aborted) fill(report, setback(error, check));
    }
  };
  const restore = () => {
    text.value = proof;
    check();
  };
  text.addEventListener("input", () => {
    checking.abort();
    fill(report, html("p", "quiet", "Changed, and not yet checked."));
  });
  restore();
  const how =
    "The head of a proof states the game and the claims, and each numbered step rests on those before it. The checker shares no code with the solver. Change anything: it may accept another true claim, but it should accept no false one.";
  const buttons = html("div", "row", button("Check it", check, { class: "primary" }), button("Restore", restore));
  return html("div", "split forge", text, html("div", "", buttons, report, html("p", "quiet", how)));
}

/**
 * @param {HTMLElement} place
 * @param {Address} address
 * @param {AbortSignal} signal
 */
export async function showProof(place, address, signal) {
  fill(place, html("p", "quiet", "Solving…"));
  try {
    const { file } = await askWithFile("solve", address, signal);
    if (file.size > LARGEST_EDITED) {
      const excuse = `This proof has ${size(file.size)}, which is too much to edit here. Verdict has it to download.`;
      fill(place, html("p", "", excuse));
      return;
    }
    const text = await (await askWithFile("show", file, signal)).file.text();
    signal.throwIfAborted();
    fill(place, proofEditor(text, signal));
  } catch (error) {
    if (!signal.aborted)
      fill(
        place,
        setback(error, () => showProof(place, address, signal)),
      );
  }
}
