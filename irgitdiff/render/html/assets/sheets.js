// A sheet is the drawing of one comparison. These open its packed parts.

/** @typedef {{name: string, detail: string, state: string, side: string, line: number}} Block */
/** @typedef {{blocks: Block[], edges: [number, number, string][]}} Graph */
/** @typedef {{definitions: string[], renamings: Record<string, [string, string]>, graphs: Graph[]}} Facts */
/** @typedef {[lines: number, html: string]} Piece */

/** @param {string} selector @param {ParentNode} root */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
/** For what the page always has. @param {string} selector @param {ParentNode} root */
const one = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));
/** @param {EventTarget | null} node @param {string} selector @returns {HTMLElement | null} */
const around = (node, selector) => (node instanceof Element ? node.closest(selector) : null);
/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} label @param {() => void} action */
function button(label, action) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  made.addEventListener("click", action);
  return made;
}

/** @param {Element} element @param {Record<string, string | number>} attributes */
function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  assign(made, attributes);
  made.append(...children);
  return made;
}

/** @type {WeakMap<Element, Promise<any>>} */
const unpacked = new WeakMap();

/** @param {Element} sheet @param {string} name */
function unpack(sheet, name) {
  const holder = sheet.querySelector(`:scope > script.${name}`);
  if (holder && !unpacked.has(holder)) {
    const text = atob(holder.textContent ?? "");
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
    unpacked.set(holder, new Response(stream).json());
  }
  return holder && unpacked.get(holder);
}

/** @param {Element} sheet @returns {Promise<Facts>} */
const factsOf = async (sheet) => unpack(sheet, "facts");
/** @param {Element} sheet @returns {Promise<Piece[]>} */
const piecesOf = async (sheet) => (await unpack(sheet, "context")) ?? [];
/** @param {Element} node */
const sheetOf = (node) => /** @type {HTMLElement} */ (node.closest(".sheet"));
/** @param {HTMLElement} gap */
const rangeOf = (gap) => (gap.dataset.pieces ?? "0 0").split(" ").map(Number);

/** Gives a gap the buttons that suit what it still holds. @param {HTMLElement} gap */
function equipGap(gap) {
  const [first, end] = rangeOf(gap);
  for (const old of all("button", gap)) old.remove();
  if (!sheetOf(gap).querySelector(":scope > script.context")) {
    gap.append(" (left out of this page)");
    return;
  }
  /** @param {string} label @param {string} title @param {number} from @param {number} to */
  const offer = (label, title, from, to) => {
    const open = async () => openPieces(gap, await piecesOf(sheetOf(gap)), from, to);
    return Object.assign(button(label, () => open().then((row) => row && focusOn(row))), { title });
  };
  if (end - first > 1) {
    gap.prepend(offer("↓", "Show the first lines", first, first + 1), offer("↑", "Show the last lines", end - 1, end));
  }
  gap.prepend(offer("Show", "Show all of these lines", first, end));
}

/** Puts some of a gap's pieces in its place, and gives their first row.
 * @param {HTMLElement} gap @param {Piece[]} pieces @param {number} from @param {number} to */
function openPieces(gap, pieces, from, to) {
  if (!gap.isConnected || !pieces.length) return null;
  const [first, end] = rangeOf(gap);
  /** @param {number} start @param {number} stop */
  const rest = (start, stop) => {
    const lines = pieces.slice(start, stop).reduce((sum, [count]) => sum + count, 0);
    return start < stop ? `<p class="gap" data-pieces="${start} ${stop}"><span>${counted(lines, "line")}</span></p>` : "";
  };
  const template = document.createElement("template");
  template.innerHTML = rest(first, from) + pieces.slice(from, to).map(([, html]) => html).join("") + rest(to, end);
  const added = all("table, .gap", template.content);
  const row = one("tr", template.content);
  gap.replaceWith(template.content);
  for (const element of added) nearing.observe(element);
  return row;
}

/** Opens the pieces of a sheet whose markup passes a test. @param {Element} sheet @param {(html: string) => boolean} test */
async function openWhere(sheet, test) {
  const pieces = await piecesOf(sheet);
  for (const [index, [, html]] of pieces.entries()) {
    const gap = test(html) && all(".gap", sheet).find((gap) => rangeOf(gap)[0] <= index && index < rangeOf(gap)[1]);
    if (gap) openPieces(gap, pieces, index, index + 1);
  }
}

/** @param {Element} sheet */
async function openAll(sheet) {
  const pieces = await piecesOf(sheet);
  for (const gap of all(".gap[data-pieces]", sheet)) openPieces(gap, pieces, rangeOf(gap)[0], rangeOf(gap)[1]);
}

/** The row of a line, which is opened if need be. @param {Element} sheet @param {string} side @param {number} line */
async function rowOfLine(sheet, side, line) {
  const find = () => all(`td.${side}`, sheet).findLast((cell) => parseInt(cell.textContent ?? "") === line);
  if (!find()) await openWhere(sheet, (html) => html.includes(`<td class=${side}>${line} `));
  return find()?.parentElement;
}

// Whatever takes time for each line is done only for those near the window.
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLElement) || !target.isConnected) continue;
      nearing.unobserve(target);
      if (target.matches(".chapter")) {
        for (const part of all("table.lines, .gap[data-pieces], h3[data-graph]", target)) nearing.observe(part);
      } else if (target.matches(".gap")) equipGap(target);
      else if (target.matches("h3")) target.append(button("Control flow", () => showGraph(target)));
      else colour(target);
    }
  },
  { rootMargin: "600px 0px" },
);
