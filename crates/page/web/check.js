// Checking a proof that the user brings.

import { link } from "./address.js";
import { counted, fill, html, setback } from "./dom.js";
import { ask } from "./server.js";
import { size } from "./task.js";

/** @import { Report } from "./types.js" */

/** The server's limit, known here so that a larger file is not sent at all. */
const LARGEST = 64 * 2 ** 20;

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
    return html("div", "card report rejected", heading, html("p", "quiet", name), html("p", "", report.reason));
  const { position, play, rules, claims, moves, lemmas, steps, bytes } = report;
  const isPlayable = !position.includes("@") && claims.some((claim) => /^\w+ starts/.test(claim));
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
