// The cursor, the keys and the links. The page starts at the end of this file.

/** The finding, line, heading or chapter that keys go on from. @type {HTMLElement | null} */
let cursor = null;

/** @param {Element} element */
const isAfterCursor = (element) => !cursor || Boolean(cursor.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);

/** @param {HTMLElement} element */
function focusOn(element) {
  cursor?.classList.remove("cursor");
  (cursor = element).classList.add("cursor");
  const focused = element.matches(".chapter") ? one("summary", element) : element;
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
  const chapter = around(element, ".chapter");
  if (chapter) markCurrent(chapter);
}

/** @param {HTMLElement} chapter */
function markCurrent(chapter) {
  const link = contents.get(chapter.id);
  if (!link || link.ariaCurrent) return;
  for (const other of all("#contents [aria-current]")) other.ariaCurrent = null;
  link.ariaCurrent = "true";
  const list = one("#contents");
  const top = link.offsetTop - list.scrollTop;
  if (top < 0 || top + link.offsetHeight > list.clientHeight) list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

/** @param {HTMLElement} element */
function goTo(element) {
  const chapter = around(element, ".chapter");
  if (chapter && isLog) showPass(chapter);
  if (chapter && (chapter !== element || !chapter.matches(".viewed"))) chapter.setAttribute("open", "");
  for (let hidden; (hidden = around(element, "[hidden]")); ) hidden.hidden = false;
  focusOn(element);
  // Tables take their true height only once they are near, which moves what is below them.
  const scroll = () => {
    if (isLog && element === chapter) scrollTo(0, 0);
    else if (cursor === element) element.scrollIntoView({ block: element.matches("tr") ? "center" : "start" });
  };
  scroll();
  requestAnimationFrame(() => requestAnimationFrame(scroll));
  try {
    if (element.id) history.replaceState(null, "", `#${element.id}`);
  } catch {
    // A page in a notebook has no address of its own.
  }
}

/** If the reader has scrolled away from the cursor, keys go on from the top of the window. */
function catchUp() {
  const box = cursor?.getBoundingClientRect();
  if (box && box.bottom > 0 && box.top < innerHeight) return;
  const isBelow = (/** @type {Element} */ element) => element.getBoundingClientRect().bottom > 100;
  const chapter = scrollY || isLog ? chapters.find((one) => !one.hidden && isBelow(one)) : undefined;
  cursor?.classList.remove("cursor");
  cursor = chapter && (isLog || chapter.getBoundingClientRect().top < 100) ? chapter : null;
  const table = cursor?.hasAttribute("open") && cursor.getBoundingClientRect().top < 0 && all("table.lines", cursor).find(isBelow);
  if (table) cursor = all("tr", table).find(isBelow) ?? table;
}

/** @param {HTMLElement} chapter */
const isListed = (chapter) => (isLog ? !contents.get(chapter.id)?.matches("[hidden], .idle") : !chapter.hidden);

/** @param {HTMLElement[]} stops In the order of the page. @param {number} step */
function advance(stops, step) {
  const next = step > 0 ? stops.find(isAfterCursor) : stops.findLast((stop) => stop !== cursor && !isAfterCursor(stop));
  if (next) goTo(next);
}

/** @param {number} step */
function nextFinding(step) {
  const open = chapters.filter((chapter) => isListed(chapter) && chapter.hasAttribute("open"));
  advance(open.flatMap((chapter) => all("section:not([hidden]) .finding", chapter)), step);
}

/** @param {number} step */
function nextChapter(step) {
  const here = around(cursor, ".chapter");
  cursor?.classList.remove("cursor");
  cursor = here;
  advance(chapters.filter(isListed), step);
}

const chapterHere = () => around(cursor, ".chapter") ?? chapters.find(isListed);

/** @param {number} step */
function nextLine(step) {
  const rows = all("section:not([hidden]) tr, .finding", chapterHere());
  const next = rows[rows.findIndex((row) => row === cursor) + step];
  if (!next) return;
  focusOn(next);
  next.scrollIntoView({ block: "nearest" });
}

function toggleViewed() {
  const chapter = chapterHere();
  if (!chapter) return;
  const isViewed = !chapter.classList.contains("viewed");
  markViewed(chapter, isViewed);
  showProgress();
  goTo(chapter);
  if (isViewed) nextChapter(1);
}

function graphHere() {
  const chapter = chapterHere();
  const section = around(cursor, "section");
  const heading = section?.querySelector("h3[id]:not(.sweep)") ?? chapter?.querySelector("section:not([hidden]) h3[data-graph]");
  if (heading instanceof HTMLElement && heading.dataset.graph) showGraph(heading);
}

/** A button that is pressed while the body has the class of its name. @param {string} name @param {boolean} [isOn] */
function toggle(name, isOn) {
  one(`#${name}`).ariaPressed = String(document.body.classList.toggle(name, isOn));
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  unified: () => toggle("unified"),
  fit: () => toggle("fit"),
  "one-name": () => {
    toggle("one-name");
    for (const sheet of new Set(all("code.coloured").map(sheetOf))) rename(sheet);
  },
  theme: () => {
    const root = document.documentElement;
    const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    stored("theme", (root.dataset.theme = isDark ? "light" : "dark"));
  },
  keys: () => /** @type {HTMLDialogElement} */ (one("#help")).showModal(),
  definition: () => goToFollowed("VLS"),
  "next-use": () => goToFollowed("vlsr"),
  unfollow,
};

/** @type {Record<string, () => void>} */
const KEYS = {
  j: () => nextFinding(1),
  k: () => nextFinding(-1),
  n: () => nextChapter(1),
  p: () => nextChapter(-1),
  t: () => filter.focus(),
  v: toggleViewed,
  e: () => all(".sheet", chapterHere()).forEach(openAll),
  g: graphHere,
  d: BUTTONS.definition,
  x: BUTTONS["next-use"],
  u: BUTTONS.unified,
  r: BUTTONS["one-name"],
  m: BUTTONS.theme,
  "?": BUTTONS.keys,
  Escape: unfollow,
};

/** These scroll as usual, unless a line has the focus. @type {Record<string, (row: HTMLElement) => void>} */
const KEYS_OF_A_ROW = {
  ArrowDown: () => nextLine(1),
  ArrowUp: () => nextLine(-1),
  ArrowRight: (row) => followInRow(row, 1),
  ArrowLeft: (row) => followInRow(row, -1),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (around(event.target, "select, input[type=search]")) {
    if (event.key === "Enter" && event.target === filter) filter.blur();
    return;
  }
  if (Object.hasOwn(KEYS, event.key)) {
    catchUp();
    KEYS[event.key]();
  } else if (event.key in KEYS_OF_A_ROW && cursor?.matches("tr, .finding") && event.target === cursor) {
    KEYS_OF_A_ROW[event.key](cursor);
  } else return;
  event.preventDefault();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = around(event.target, 'a[href^="#"]');
  const token = around(event.target, "[data-thing]");
  const row = around(event.target, "table.lines tr");
  if (link) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToAnchor(link.getAttribute("href") ?? "");
  } else if (row && getSelection()?.isCollapsed) {
    focusOn(row);
    if (token) follow(token);
    else unfollow();
  }
  if (event.target instanceof HTMLDialogElement || around(event.target, "button.close")) {
    /** @type {HTMLDialogElement} */ (around(event.target, "dialog")).close();
  }
}

/** @param {string} fragment */
function goToAnchor(fragment) {
  const target = document.getElementById(fragment.slice(1));
  if (target?.closest("main")) goTo(target);
}

/** A selection keeps to the side on which it starts. @param {MouseEvent} event */
function onPress(event) {
  const cell = around(event.target, "table.lines td");
  const side = cell?.matches("td.b + td") ? "before" : cell?.matches("td.a + td") ? "after" : "";
  const table = around(cell, "section");
  if (table && table.dataset.selecting !== side) table.dataset.selecting = side;
}

function start() {
  document.documentElement.classList.remove("loading");
  document.body.classList.add("scripted");
  for (const element of all("#bar, #hints, #contents")) element.hidden = false;
  const theme = stored("theme");
  if (theme) document.documentElement.dataset.theme = theme;
  const narrow = matchMedia("(max-width: 860px)");
  narrow.addEventListener("change", () => toggle("unified", narrow.matches));
  toggle("unified", narrow.matches);
  for (const [id, action] of Object.entries(BUTTONS)) one(`#${id}`).addEventListener("click", action);
  filter.addEventListener("input", () => (picker ? filterPasses() : (filterFiles(), showRows())));
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("mousedown", onPress);
  addEventListener("hashchange", () => goToAnchor(location.hash));
  equipTable();
  equipChapters();
  if (isLog) equipLog();
  else {
    const passing = new IntersectionObserver(
      (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && markCurrent(/** @type {HTMLElement} */ (target))),
      { rootMargin: "-15% 0px -84% 0px" },
    );
    for (const chapter of chapters) passing.observe(chapter);
  }
  goToAnchor(location.hash);
}

start();
