// The cursor of a replay, its timeline and its action review.
/* global drawBoard, drawTable, make */
"use strict";

/**
 * @typedef {{depth: number, text: string, changes: string[], touched: string[]}} Line
 * @typedef {{title: string, colour: string, facts: string}} Player
 * @typedef {{parent: number, branch: string, turn: number, label: string, player: string,
 *   lines: Line[], notes: string[], status: string, players: Player[],
 *   items: [string, Item | null][]}} Move
 */

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Scenery & {title: string, moves: Move[]}} */
const match = JSON.parse(part("match").textContent || "");
const { moves } = match;

/** Each move's sequels, of which the first is on its own branch. The roots are under -1. */
const sequels = new Map([-1, ...moves.keys()].map((n) => [n, /** @type {number[]} */ ([])]));
const after = (/** @type {number} */ n) => sequels.get(n) || [];
moves.forEach((move, n) => after(move.parent).push(n));

/**
 * From a set-up to a tip. The cursor stays on it while it goes back.
 * @type {number[]}
 */
let line = [];
let step = 0;
/** The selected line of the review, or -1 for all of the move. */
let effect = -1;
/** @type {Element[]} */
const rows = [];

/** @param {number} target */
function goTo(target) {
  if (!line.includes(target)) {
    line = [];
    for (let n = target; n >= 0; n = moves[n].parent) line.push(n);
    line.reverse();
    for (let [n] = after(target); n !== undefined; [n] = after(n)) line.push(n);
  }
  goToStep(line.indexOf(target));
}

/** @param {number} wanted @param {number} chosenEffect */
function goToStep(wanted, chosenEffect = -1) {
  step = Math.max(0, Math.min(wanted, line.length - 1));
  effect = chosenEffect;
  show();
}

/** @param {number} way */
function stepTurn(way) {
  const { turn } = moves[line[step]];
  const isMidTurn = step + 1 < line.length && moves[line[step + 1]].turn === turn;
  const goal = way > 0 && isMidTurn ? turn : turn + way;
  goToStep(line.filter((n) => moves[n].turn <= goal).length - 1);
}

/** @param {number} way */
function stepEffect(way) {
  const next = effect + way;
  if (next >= -1 && next < moves[line[step]].lines.length) goToStep(step, next);
  else if (line[step + way] !== undefined) {
    goToStep(step + way, way > 0 ? -1 : moves[line[step - 1]].lines.length - 1);
  }
}

/** To the neighbour at the nearest fork at or above the cursor, or else just below it. */
function stepAside(/** @type {number} */ way) {
  const nearest = [...line.slice(0, step + 1).reverse(), ...line.slice(step + 1, step + 2)];
  for (const n of nearest) {
    const siblings = after(moves[n].parent);
    const other = siblings[siblings.indexOf(n) + way];
    if (other !== undefined) return goTo(other);
  }
}

/** It keeps a list of what is yet to draw, as variations may nest thousands deep. */
function drawTree() {
  const deepestIndent = 8;
  const waiting = after(-1).map((first) => ({ first, box: make(part("tree"), "div"), depth: 0 }));
  for (const { first, box, depth } of waiting) {
    make(box, "div", { class: "name" }, moves[first].branch);
    for (let n = first; n !== undefined; [n] = after(n)) {
      const { turn, label, notes, parent } = moves[n];
      const row = (rows[n] = make(box, "button", { class: "row", tabindex: -1, title: label }));
      const opensTurn = n === first || moves[parent].turn !== turn;
      make(row, "span", { class: "number" }, opensTurn ? String(turn) : "");
      row.append(label + (notes.length > 0 && parent >= 0 ? " ✎" : ""));
      row.addEventListener("click", goTo.bind(null, n));
      for (const other of n === first ? [] : after(parent).slice(1)) {
        const inner = make(depth < deepestIndent ? box : part("tree"), "div", { class: "fork" });
        waiting.push({ first: other, box: inner, depth: depth + 1 });
      }
    }
  }
}

/** @param {Element} row */
function mark(row) {
  row.setAttribute("aria-current", "step");
  // On a narrow screen the whole page would scroll away from the board.
  if (window.innerWidth > 800) row.scrollIntoView({ block: "nearest" });
}

function drawReview() {
  const review = part("review");
  review.replaceChildren();
  line.forEach((n, at) => {
    const move = moves[n];
    if (move.turn !== moves[line[step]].turn) return;
    const later = at > step ? " later" : "";
    const addRow = (/** @type {string} */ text, /** @type {number} */ index, indent = 0) => {
      const style = `padding-left: ${10 + 14 * indent}px`;
      const kind = index < 0 ? "row move" : "row";
      const row = make(review, "button", { class: kind + later, style, tabindex: -1 }, text);
      row.addEventListener("click", () => goToStep(at, index));
      return row;
    };
    const heading = addRow(move.player ? `${move.player}: ${move.label}` : move.label, -1);
    if (at === step && effect < 0) mark(heading);
    move.lines.forEach(({ text, depth, changes }, index) => {
      const row = addRow(text, index, Math.min(depth, 8) + 1);
      if (at !== step) return;
      for (const change of changes) make(row, "span", { class: "change" }, change);
      if (index === effect) mark(row);
    });
    for (const note of move.notes) make(review, "p", { class: "note" }, note);
  });
}

/** The board at the cursor, from what each move on the way has changed. */
function itemsNow() {
  /** @type {Items} */
  const items = new Map();
  for (const n of line.slice(0, step + 1)) {
    for (const [name, item] of moves[n].items) {
      if (item) items.set(name, item);
      else items.delete(name);
    }
  }
  return items;
}

function show() {
  const move = moves[line[step]];
  const items = itemsNow();
  const lines = effect < 0 ? move.lines : [move.lines[effect]];
  const lit = new Set(lines.flatMap(({ touched }) => touched));
  drawBoard(part("board"), items, lit, match);
  drawTable(part("table"), items, lit, match);
  drawReview();
  part("moment").textContent = `${moves[line[line.length - 1]].branch}@${move.turn}`;
  part("status").textContent = move.status;
  part("players").replaceChildren();
  for (const { title, colour, facts } of move.players) {
    const box = make(part("players"), "div", { class: "player", style: `border-left-color: ${colour}` });
    make(box, "b", {}, title);
    box.append(facts);
  }
  for (const row of part("tree").querySelectorAll("[aria-current]")) {
    row.removeAttribute("aria-current");
  }
  mark(rows[line[step]]);
}

/** @type {Record<string, (shift?: boolean) => void>} */
const keys = {
  ArrowUp: (shift) => (shift ? stepEffect(-1) : goToStep(step - 1)),
  ArrowDown: (shift) => (shift ? stepEffect(1) : goToStep(step + 1)),
  ArrowLeft: () => stepAside(-1),
  ArrowRight: () => stepAside(1),
  PageUp: () => stepTurn(-1),
  PageDown: () => stepTurn(1),
  Home: () => goToStep(0),
  End: () => goToStep(line.length),
};

document.addEventListener("keydown", (event) => {
  if (event.key in keys && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    keys[event.key](event.shiftKey);
  }
});
const buttons = { first: "Home", back: "ArrowUp", on: "ArrowDown", last: "End" };
for (const [id, key] of Object.entries(buttons)) part(id).addEventListener("click", () => keys[key]());

document.title = part("game").textContent = match.title;
drawTree();
goTo(0);
