// Draws a moment of a replay: its places and things, and the piles beside them.
/* exported drawBoard, drawTable, make */
"use strict";

/**
 * @typedef {{art: number, crop?: number[]}} Layer
 * @typedef {{text: string, art: Layer[], colour: string, corner: number}} Badge
 * @typedef {{sprite: Layer[], overlays: Layer[], badges: Badge[], colour: string, label: string,
 *   base: number, tint: number, faded: boolean}} Look
 * @typedef {{kind: string, title: string, look: number, x?: number, y?: number, at?: string,
 *   to?: string, position?: number, pile?: boolean, masked?: boolean}} Item
 * @typedef {{style: string, colours: string[], frame: string, columns: string[], rows: string[],
 *   y_up: boolean}} BoardLook
 * @typedef {{board: BoardLook, looks: Look[], art: string[]}} Scenery
 * @typedef {{x: number, y: number}} Point
 * @typedef {Map<string, Item>} Items
 */

/**
 * A match's text is only ever set as text or as an attribute, and never as markup.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 */
function make(parent, tag, attributes = {}, text = "") {
  const space = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const made = document.createElementNS(space, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return parent.appendChild(made);
}

/** @param {string} colour */
function inkOn(colour) {
  const part = (/** @type {number} */ at) => parseInt(colour.substr(at, 2), 16);
  return 0.3 * part(1) + 0.59 * part(3) + 0.11 * part(5) > 140 ? "#1d2330" : "#ffffff";
}

/**
 * A group in which the square from -0.5 to 0.5 lies at that point, with that size.
 * @param {Element} parent @param {Point} at @param {number} size
 */
function frameAt(parent, at, size) {
  return make(parent, "g", { transform: `translate(${at.x} ${at.y}) scale(${size})` });
}

/**
 * Browsers will not set type smaller than some pixels, so it is set large and scaled down.
 * @param {Element} parent @param {string} text @param {Point} at @param {number} size
 * @param {string} fill
 */
function write(parent, text, at, size, fill) {
  make(frameAt(parent, at, size / 20), "text", { "font-size": 20, fill }, text);
}

/**
 * A picture inherits no colour from the page, so an SVG's `currentColor` is written into it.
 * @param {Element} group @param {Layer[]} layers @param {Scenery} scenery @param {string} colour
 */
function drawLayers(group, layers, scenery, colour) {
  const square = { x: -0.5, y: -0.5, width: 1, height: 1 };
  for (const { art, crop } of layers) {
    const href = scenery.art[art].replace(/currentColor/g, encodeURIComponent(colour || "black"));
    if (crop) make(make(group, "svg", { ...square, viewBox: crop.join(" ") }), "image", { href });
    else make(group, "image", { ...square, href });
  }
}

/** @param {Element} group @param {Look} look @param {Scenery} scenery */
function drawMarks(group, look, scenery) {
  drawLayers(group, look.overlays, scenery, look.colour);
  for (const { text, art, colour, corner } of look.badges) {
    const at = { x: corner % 2 ? 0.33 : -0.33, y: corner > 1 ? 0.33 : -0.33 };
    const badge = frameAt(group, at, 0.34);
    const fill = colour || "#1d2330";
    if (art.length === 0) make(badge, "circle", { r: 0.5, fill });
    drawLayers(badge, art, scenery, colour);
    write(badge, text, { x: 0, y: 0 }, text.length > 1 ? 0.55 : 0.75, inkOn(fill));
  }
}

/** @param {Element} group @param {Item} thing @param {Scenery} scenery */
function drawThing(group, thing, scenery) {
  const look = scenery.looks[thing.look];
  const fill = look.colour || "#7d8799";
  const [disc, ring, square] = [1, 2, 3];
  make(group, "title", {}, thing.title);
  if (look.faded) group.setAttribute("opacity", "0.55");
  if (look.base === square) {
    make(group, "rect", { x: -0.47, y: -0.47, width: 0.94, height: 0.94, rx: 0.15, fill });
  } else if (look.base === ring) {
    make(group, "circle", { r: 0.45, fill: "none", stroke: fill, "stroke-width": 0.08 });
  } else if (look.base === disc || look.sprite.length === 0) {
    make(group, "circle", { r: 0.46, fill, stroke: "#0006", "stroke-width": 0.02 });
  }
  drawLayers(frameAt(group, { x: 0, y: 0 }, look.base ? 0.78 : 1), look.sprite, scenery, look.colour);
  const label = look.label || (look.sprite.length || look.colour ? "" : [...thing.title][0] || "");
  write(group, label, { x: 0, y: 0 }, Math.min(0.5, 1.3 / label.length), inkOn(fill));
  drawMarks(group, look, scenery);
}

/**
 * Springs along the portals, and repulsion between all. A large graph stays on its first spiral.
 * @param {string[]} names @param {Item[]} portals
 */
function layOut(names, portals) {
  const points = new Map(names.map((name, n) =>
    [name, { x: 1.4 * Math.sqrt(n) * Math.cos(2.4 * n), y: 1.4 * Math.sqrt(n) * Math.sin(2.4 * n) }]));
  const all = [...points.values()];
  const shift = (/** @type {Point} */ a, /** @type {Point} */ b, /** @type {number} */ share) => {
    const [dx, dy] = [(b.x - a.x) * share, (b.y - a.y) * share];
    [a.x, a.y, b.x, b.y] = [a.x + dx, a.y + dy, b.x - dx, b.y - dy];
  };
  const apart = (/** @type {Point} */ a, /** @type {Point} */ b) =>
    Math.max(Math.hypot(a.x - b.x, a.y - b.y), 0.3);
  for (let heat = names.length > 400 ? 0 : 0.2; heat > 0.002; heat *= 0.98) {
    all.forEach((a, n) => all.slice(0, n).forEach((b) => shift(a, b, (-4 * heat) / apart(a, b) ** 3)));
    for (const portal of portals) {
      const [a, b] = [points.get(portal.at || ""), points.get(portal.to || "")];
      if (a && b) shift(a, b, heat * (1 - 2 / apart(a, b)));
    }
  }
  return points;
}

/** @type {{key: string, points: Map<string, Point>}} */
let lastLayout = { key: "", points: new Map() };

/**
 * Where each place lies, in units of one place's width.
 * @param {[string, Item][]} places @param {Item[]} portals @param {BoardLook} board
 */
function positionsOf(places, portals, board) {
  const given = places.map(([, { x, y }]) => ({ x: x === undefined ? NaN : x, y: y || 0 }));
  if (given.some(({ x }) => Number.isNaN(x))) {
    const names = places.map(([name]) => name).sort();
    const key = JSON.stringify(names);
    if (key !== lastLayout.key) lastLayout = { key, points: layOut(names, portals) };
    return lastLayout.points;
  }
  const span = (/** @type {number[]} */ values) =>
    values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  const extent = Math.max(span(given.map(({ x }) => x)), span(given.map(({ y }) => y))) || 1;
  const scale = board.style === "graph" ? (2.4 * Math.sqrt(places.length)) / extent : 1;
  const isHexagonal = board.style === "hexagons";
  return new Map(given.map(({ x, y }, n) => [places[n][0], {
    x: scale * (x + (isHexagonal && y % 2 === 0 ? 0.5 : 0)),
    y: scale * y * (board.y_up ? -1 : 1) * (isHexagonal ? 0.866 : 1),
  }]));
}

/** @param {Element} group @param {Item} place @param {Scenery} scenery @param {boolean} isLit */
function drawPlace(group, place, scenery, isLit) {
  const { style, colours } = scenery.board;
  const look = scenery.looks[place.look];
  const shade = style === "checkered" ? Math.abs((place.x || 0) + (place.y || 0)) % 2 : 0;
  const outline = (/** @type {Record<string, string | number>} */ paint) =>
    style === "graph" ? make(group, "circle", { r: 0.62, ...paint })
      : style === "hexagons"
        ? make(group, "path", { d: "M0-.56L.485-.28V.28L0 .56L-.485 .28V-.28Z", ...paint })
        : make(group, "rect", { x: -0.49, y: -0.49, width: 0.98, height: 0.98, ...paint });
  make(group, "title", {}, place.title);
  if (style !== "lines") outline({ fill: colours[shade] || (shade ? "#b9c2cf" : "#e4e8ee") });
  if (look.colour) outline({ fill: look.colour, opacity: look.tint });
  drawLayers(group, look.sprite, scenery, look.colour);
  drawMarks(group, look, scenery);
  if (isLit) outline({ fill: "#f0b42955", stroke: "#f0b429", "stroke-width": 0.05, class: "lit" });
  const titleSize = Math.max(0.14, Math.min(0.26, 2.7 / place.title.length));
  if (style === "graph") write(group, place.title, { x: 0, y: 0.78 }, titleSize, "currentColor");
  else write(group, look.label, { x: 0, y: 0 }, 0.35, "#1d2330");
}

/** @param {Items} items */
function contentsOf(items) {
  /** @type {Map<string, [string, Item][]>} */
  const contents = new Map();
  for (const [name, item] of items) {
    if (item.kind !== "thing") continue;
    const inside = contents.get(item.at || "") || [];
    contents.set(item.at || "", inside);
    inside.push([name, item]);
  }
  return contents;
}

/**
 * @param {Element} svg @param {[string, Item][]} places @param {Map<string, Point>} points
 * @param {BoardLook} board
 */
function drawFrame(svg, places, points, board) {
  const all = [...points.values()];
  const bound = (/** @type {typeof Math.min} */ pick) =>
    all.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
  const [low, high] = [bound(Math.min), bound(Math.max)];
  const box = (/** @type {number} */ margin) => ({
    x: low.x - margin, y: low.y - margin,
    width: high.x - low.x + 2 * margin, height: high.y - low.y + 2 * margin,
  });
  svg.setAttribute("viewBox", Object.values(box(1.15)).join(" "));
  if (board.style === "graph") return;
  const fill = board.style === "lines" ? board.colours[0] || "#dcb35c" : board.frame || "#8b95a5";
  make(svg, "rect", { ...box(0.58), rx: 0.1, fill });
  const [columns, rows] = [new Set(), new Set()];
  for (const [name, { x = 0, y = 0 }] of places) {
    const at = points.get(name) || low;
    const rule = (/** @type {string} */ d) =>
      board.style === "lines" && make(svg, "path", { d, stroke: "#3b2f17", "stroke-width": 0.03 });
    if (columns.size < columns.add(x).size) {
      write(svg, board.columns[x - 1] || String(x), { x: at.x, y: high.y + 0.87 }, 0.3, "currentColor");
      rule(`M${at.x} ${low.y}V${high.y}`);
    }
    if (rows.size < rows.add(y).size) {
      write(svg, board.rows[y - 1] || String(y), { x: low.x - 0.87, y: at.y }, 0.3, "currentColor");
      rule(`M${low.x} ${at.y}H${high.x}`);
    }
  }
}

/** @param {Element} svg @param {Items} items @param {Set<string>} lit @param {Scenery} scenery */
function drawBoard(svg, items, lit, scenery) {
  svg.replaceChildren();
  const places = [...items].filter(([, item]) => item.kind === "place");
  if (places.length === 0) return;
  const portals = [...items.values()].filter((item) => item.kind === "portal");
  const points = positionsOf(places, portals, scenery.board);
  const contents = contentsOf(items);
  drawFrame(svg, places, points, scenery.board);
  const layers = [make(svg, "g"), make(svg, "g")];
  const [ways, ground] = scenery.board.style === "graph" ? layers : layers.reverse();
  for (const portal of portals) {
    const [a, b] = [points.get(portal.at || ""), points.get(portal.to || "")];
    const stroke = scenery.looks[portal.look].colour || "#8b95a5";
    if (a && b) make(ways, "path", { d: `M${a.x} ${a.y}L${b.x} ${b.y}`, stroke, "stroke-width": 0.07 });
  }
  for (const [name, place] of places) {
    const at = points.get(name) || { x: 0, y: 0 };
    const things = contents.get(name) || [];
    const isLit = lit.has(name) || things.some(([thing]) => lit.has(thing));
    drawPlace(frameAt(ground, at, 1), place, scenery, isLit);
    const side = Math.min(Math.ceil(Math.sqrt(things.length)), 4);
    things.slice(0, side * side).forEach(([thing, item], n) => {
      const x = at.x + (0.94 * ((n % side) + 0.5)) / side - 0.47;
      const y = at.y + (0.94 * (Math.floor(n / side) + 0.5)) / side - 0.47;
      const group = frameAt(svg, { x, y }, 0.92 / side);
      group.setAttribute("data-thing", thing);
      group.setAttribute("data-at", name);
      drawThing(group, item, scenery);
    });
  }
}

/** @param {Element} table @param {Items} items @param {Set<string>} lit @param {Scenery} scenery */
function drawTable(table, items, lit, scenery) {
  const mostShown = 12;
  table.replaceChildren();
  const contents = contentsOf(items);
  for (const [name, pile] of items) {
    const cards = (contents.get(name) || []).sort(([, a], [, b]) => (b.position || 0) - (a.position || 0));
    if (!pile.pile || cards.length === 0) continue;
    const box = make(table, "div");
    make(box, "h3", {}, `${pile.title} · ${cards.length}`);
    const row = make(box, "div", { class: "cards" });
    const isFaceDown = cards.every(([, card]) => card.masked);
    for (const [card, item] of cards.slice(0, isFaceDown ? 1 : mostShown)) {
      const face = make(row, "div", { class: lit.has(card) ? "card lit" : "card" });
      drawThing(make(make(face, "svg", { viewBox: "-.5 -.5 1 1" }), "g"), item, scenery);
      face.append(item.masked ? "" : item.title);
    }
  }
}
