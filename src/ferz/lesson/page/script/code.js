// The student's code with its current line, and the calls under way.

/** @import { Puzzle, Strategy } from "./lesson.js" */
/** @import { Snapshot } from "./trace.js" */
import { byId, scrollToChild } from "./elements.js";
import { range } from "./squares.js";

const BLANK_LINE_HEIGHT = 0.5; // of a line of code, at most

/** @param {Strategy} strategy */
export function loadCode({ code }) {
  const lines = code.map((text) => {
    const [, statement, comment = ""] = /^([^#]*)(#.*)?$/.exec(text) ?? [];
    const line = document.createElement("span");
    line.append(statement, Object.assign(document.createElement("i"), { textContent: comment }), "\n");
    line.classList.toggle("blank", !text);
    line.classList.toggle("heading", text.startsWith("def "));
    return line;
  });
  byId("code").replaceChildren(...lines);
  byId("code").scrollTo(0, 0);
  const widest = Math.max(...code.map((text) => text.length));
  document.body.style.setProperty("--columns", String(widest));
  const height = code.reduce((sum, text) => sum + (text ? 1 : BLANK_LINE_HEIGHT), 0);
  document.body.style.setProperty("--code-lines", String(height));
}

/**
 * Placing a queen goes straight on to the recursive call, so that is lit with it.
 * @param {Strategy} strategy
 * @param {Snapshot} snapshot
 */
export function highlightLines({ eventLines }, { move }) {
  const code = byId("code");
  for (const line of code.querySelectorAll("[aria-current]")) line.removeAttribute("aria-current");
  for (const event of move.event === "place" ? ["place", "call"] : [move.event]) {
    if (!(event in eventLines)) continue;
    const line = code.children[eventLines[event]];
    line.setAttribute("aria-current", "step");
    scrollToChild(code, line);
  }
}

/**
 * Each call is named for the row that it fills.
 * @param {Strategy} strategy
 * @param {Puzzle} puzzle
 * @param {Snapshot} snapshot
 */
export function showStack({ recursesByRow }, { n, given }, { move, queens }) {
  const rows = recursesByRow ? range(n) : queens.slice(given.length).map(([row]) => row);
  if (move.event === "lift" || move.event === "choose") rows.push(move.row);
  const last = move.event === "solution" ? "solved" : "dead end";
  const calls = range(move.depth).map((call) => `<li>${call in rows ? `row ${rows[call] + 1}` : last}</li>`);
  const stack = byId("stack");
  stack.innerHTML = calls.join("");
  stack.scrollTop = stack.scrollHeight;
}
