// Draws a function's control flow, with both versions in one graph.

const CHARACTER_WIDTH = 7.3; // pixels, of the graph's font
const MOST_BLOCKS = 800; // more would keep the page busy for ten seconds and up
const MARGIN = 20;
const SIGNS = /** @type {Record<string, string>} */ ({ added: "+ ", removed: "- ", changed: "~ ", same: "" });

/** @param {HTMLElement} heading */
async function showGraph(heading) {
  const dialog = /** @type {HTMLDialogElement} */ (one("#graph"));
  const canvas = one(":scope > div", dialog);
  one("b", dialog).textContent = one("a", heading).textContent;
  canvas.textContent = "Laying out…";
  dialog.showModal();
  const sheet = sheetOf(heading);
  const graph = (await factsOf(sheet)).graphs[Number(heading.dataset.graph)];
  if (graph.blocks.length > MOST_BLOCKS) {
    canvas.textContent = `This graph is not drawn: it has ${counted(graph.blocks.length, "block")}, and the limit is ${MOST_BLOCKS}.`;
    return;
  }
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))); // a large graph takes seconds
  /** @param {Block} block */
  const visit = async (block) => {
    dialog.close();
    goTo((await rowOfLine(sheet, block.side, block.line)) ?? heading);
  };
  const drawing = /** @type {SVGSVGElement} */ (drawGraph(graph, visit));
  canvas.replaceChildren(drawing);
  const box = drawing.getBBox(); // the size that the library gives leaves out the edges
  const [width, height] = [box.width + 2 * MARGIN, box.height + 2 * MARGIN];
  assign(drawing, { width, height, viewBox: `${box.x - MARGIN} ${box.y - MARGIN} ${width} ${height}` });
  const first = one(".block:not(.same)", canvas) ?? one(".block", canvas);
  first.scrollIntoView({ block: "center", inline: "center" });
  first.focus({ preventScroll: true });
}

/** @param {Graph} graph @param {(block: Block) => void} visit */
function drawGraph({ blocks, edges }, visit) {
  const layout = new dagre.graphlib.Graph().setGraph({ nodesep: 22, ranksep: 32 });
  for (const [index, { name, detail, state }] of blocks.entries()) {
    const characters = Math.max(SIGNS[state].length + name.length, detail.length);
    layout.setNode(index, { width: characters * CHARACTER_WIDTH + 22, height: detail ? 44 : 26 });
  }
  for (const [from, to] of edges) layout.setEdge(from, to, {});
  dagre.layout(layout);
  const drawing = svg("svg", {});
  for (const state of ["same", "added", "removed"]) {
    const size = { markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", refX: 8, refY: 4, orient: "auto" };
    drawing.append(svg("marker", { id: `arrow-${state}`, class: state, ...size }, svg("path", { d: "M0 0L8 4L0 8z" })));
  }
  for (const [from, to, state] of edges) {
    const line = { class: `edge ${state}`, d: curve(layout.edge(from, to).points), "marker-end": `url(#arrow-${state})` };
    drawing.append(svg("path", line));
  }
  drawing.append(...blocks.map((block, index) => drawBlock(block, layout.node(index), () => visit(block))));
  return drawing;
}

/** @param {{x: number, y: number}[]} points */
function curve(points) {
  const [first, ...rest] = points;
  const bends = rest.slice(0, -1).map(({ x, y }, at) => {
    const next = rest[at + 1];
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  const last = points[points.length - 1];
  return `M${first.x} ${first.y}${bends.join("")}L${last.x} ${last.y}`;
}

/** @param {Block} block @param {{x: number, y: number, width: number, height: number}} box @param {() => void} visit */
function drawBlock({ name, detail, state }, { x, y, width, height }, visit) {
  const group = svg(
    "g",
    { class: `block ${state}`, tabindex: 0, role: "link", transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 6 }),
    svg("text", { y: detail ? -4 : 4 }, SIGNS[state] + name),
    svg("text", { y: 13, class: "detail" }, detail),
  );
  group.addEventListener("click", visit);
  group.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would press the button that gets the focus back
    visit();
  });
  return group;
}
