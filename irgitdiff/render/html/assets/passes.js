// A pass log: one pass at a time, the list that leads to it, and the plot of size.

/** @typedef {{link: HTMLElement, sizes: Record<string, [number, number]>, size: number}} Pass */

const isLog = document.body.classList.contains("passes");
/** @type {Pass[]} */
const passes = all("#contents a[data-size]").map((link) => ({
  link,
  sizes: JSON.parse(link.dataset.sizes ?? "{}"),
  size: Number(link.dataset.size),
}));
const picker = /** @type {HTMLSelectElement} */ (document.getElementById("function"));
const idle = /** @type {HTMLInputElement} */ (document.getElementById("idle"));

/** Hidden so, the other passes are still found by the browser's search. @param {HTMLElement} chapter */
function showPass(chapter) {
  for (const other of chapters) {
    if (other === chapter) other.hidden = false;
    else if (!other.hidden) other.setAttribute("hidden", "until-found");
  }
  markCurrent(chapter);
  drawPlot();
}

function filterPasses() {
  for (const { link, sizes } of passes) {
    const isIdle = picker.value ? !(picker.value in sizes) : !link.hasAttribute("href");
    link.hidden = (isIdle && !idle.checked) || !passesFilter(link.textContent);
    link.classList.toggle("idle", isIdle);
  }
  for (const section of all(".sheet > section[data-symbol]")) {
    section.hidden = Boolean(picker.value) && section.dataset.symbol !== picker.value;
  }
  drawPlot();
}

/** After each pass: the ops of the chosen function, or of all. */
function sizesAlong() {
  if (!picker.value) return passes.map(({ size }) => size);
  let size = passes.find(({ sizes }) => picker.value in sizes)?.sizes[picker.value][0] ?? 0;
  return passes.map(({ sizes }) => (size = sizes[picker.value]?.[1] ?? size));
}

function drawPlot() {
  const plot = document.getElementById("plot");
  if (!plot || !passes.length) return;
  const sizes = sizesAlong();
  const most = sizes.reduce((a, b) => Math.max(a, b), 1);
  const [width, height, left, top] = [plot.clientWidth, 104, 52, 8];
  const base = height - 20;
  const x = (/** @type {number} */ at) => left + ((width - left - 8) * at) / passes.length;
  const y = (/** @type {number} */ size) => base - ((base - top) * size) / most;
  const steps = sizes.map((size, at) => (size === sizes[at - 1] ? "" : `H${x(at)}V${y(size)}`)).join("");
  const line = `M${x(0)} ${y(sizes[0])}${steps}H${x(passes.length)}`;
  const drawing = svg(
    "svg",
    { width, height, role: "img", "aria-label": `Ops after each pass, at most ${most}` },
    svg("path", { class: "area", d: `${line}V${base}H${left}z` }),
    svg("path", { class: "line", d: line }),
    svg("text", { x: left - 8, y: top + 4, "text-anchor": "end" }, most.toLocaleString("en")),
    svg("text", { x: left - 8, y: base, "text-anchor": "end" }, "0"),
    svg("text", { x: left, y: height - 4 }, picker.value ? "ops of this function" : "ops of the functions that change"),
    svg("text", { x: width - 8, y: height - 4, "text-anchor": "end" }, `pass ${one("b", passes[passes.length - 1].link).textContent}`),
  );
  for (const [at, { link }] of passes.entries()) {
    if (link.hidden || link.matches(".idle")) continue;
    const isCurrent = link.ariaCurrent === "true";
    if (isCurrent) drawing.append(svg("path", { class: "cursor", d: `M${x(at)} ${top - 4}V${base}` }));
    const dot = svg("circle", { cx: x(at), cy: y(sizes[at]), r: isCurrent ? 5 : 2, class: isCurrent ? "current" : "" });
    dot.append(svg("title", {}, `${link.textContent}: ${counted(sizes[at], "op")}`));
    dot.addEventListener("click", () => link.click());
    drawing.append(dot);
  }
  plot.replaceChildren(drawing);
}

function equipLog() {
  one("#noun").textContent = "pass";
  for (const chapter of chapters) chapter.addEventListener("beforematch", () => showPass(chapter));
  if (picker) {
    one("#choices").hidden = false;
    picker.addEventListener("change", () => {
      filterPasses();
      if (one('#contents [aria-current="true"]')?.matches(".idle")) one("#contents a[href]:not(.idle, [hidden])")?.click();
    });
    idle.addEventListener("change", filterPasses);
    addEventListener("resize", drawPlot);
    filterPasses();
  }
  if (chapters.length) showPass(chapters[0]);
}
