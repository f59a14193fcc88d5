// The strategies side by side: how much work each does on one puzzle, and why.

/** @import { Run } from "./lesson.js" */
import { byId } from "./elements.js";
import { lesson } from "./lesson.js";
import { formatNumber } from "./wording.js";

const MEASURES = /** @type {const} */ (["tried", "placed", "steps"]);

/** @param {Record<string, Run>} runs */
export function showTotals(runs) {
  const known = Object.values(runs).flatMap(({ totals }) => (totals ? [totals] : []));
  const canRank = known.length > 1 && !Object.values(runs).some(({ isCut }) => isCut);
  const groups = lesson.strategies.map(({ name, title, tradeOff }) => {
    const { totals, outcome } = runs[name];
    const cells = MEASURES.map((measure) => {
      if (!totals) return "<td>–</td>";
      const amounts = known.map((each) => each[measure]);
      const amount = formatNumber(totals[measure]);
      const text = canRank && totals[measure] === Math.min(...amounts) ? `<mark>${amount}</mark>` : amount;
      return `<td>${text}<span class="bar" style="--share: ${totals[measure] / Math.max(1, ...amounts)}"></span></td>`;
    });
    return `<tbody id="totals-of-${name}"><tr><th scope="rowgroup">${title}</th>${cells.join("")}</tr>
      <tr><td colspan="${1 + MEASURES.length}">${outcome} ${tradeOff}</td></tr></tbody>`;
  });
  const table = byId("totals");
  for (const group of table.querySelectorAll("tbody")) group.remove();
  table.insertAdjacentHTML("beforeend", groups.join(""));
  byId("least").hidden = !canRank;
}
