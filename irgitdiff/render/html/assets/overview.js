// Sorts and filters the table of functions, and remembers which chapters were viewed.

const chapters = all(".chapter");
const contents = new Map(all("#contents a").map((link) => [(link.getAttribute("href") ?? "").slice(1), link]));
const filter = /** @type {HTMLInputElement} */ (one("#filter"));

/** A sandboxed page has no storage. @param {string} key @param {string} [value] */
function stored(key, value) {
  try {
    if (value === "") localStorage.removeItem(`irgitdiff:${key}`);
    else if (value) localStorage.setItem(`irgitdiff:${key}`, value);
    return localStorage.getItem(`irgitdiff:${key}`);
  } catch {
    return null;
  }
}

/** @param {string | null | undefined} text */
const passesFilter = (text) => filter.value.toLowerCase().split(" ").every((word) => text?.toLowerCase().includes(word));

function filterFiles() {
  const kept = new Set();
  for (const row of all("#functions tbody tr")) {
    const named = `${row.textContent} ${row.querySelector("a")?.title}`;
    row.hidden = !passesFilter(named);
    if (!row.hidden) kept.add(row.dataset.chapter);
  }
  for (const chapter of chapters) {
    chapter.hidden = !kept.has(chapter.id) && !passesFilter(one("h2", chapter).textContent);
    contents.get(chapter.id)?.toggleAttribute("hidden", chapter.hidden);
  }
  showProgress();
}

function equipTable() {
  const headings = all("#functions th");
  for (const [column, heading] of headings.entries()) {
    const isFigure = heading.matches(".figure");
    const sort = () => {
      const descends = heading.ariaSort ? heading.ariaSort === "ascending" : isFigure;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = descends ? "descending" : "ascending";
      const cells = all(`#functions td:nth-child(${column + 1})`);
      const rows = cells.map((cell) => ({ cell, order: Number(cell.dataset.order), text: cell.textContent ?? "" }));
      const { compare } = new Intl.Collator("en", { numeric: true });
      rows.sort((a, b) => (isFigure ? a.order - b.order : compare(a.text, b.text)) * (descends ? -1 : 1));
      one("#functions tbody").append(...rows.flatMap(({ cell }) => cell.parentElement ?? []));
      showRows();
    };
    heading.replaceChildren(button(heading.textContent ?? "", sort));
    if (heading.matches(".change")) heading.ariaSort = "descending";
  }
  if (headings.length) {
    one("#functions").append(button("", () => (one("#functions").classList.toggle("whole"), showRows())));
    showRows();
  }
}

const ROWS_IN_VIEW = 10;

/** The table starts short, so that the changes are not far below. */
function showRows() {
  const table = document.getElementById("functions");
  if (!table) return;
  const rows = all("tbody tr:not([hidden])", table);
  const isWhole = table.classList.contains("whole");
  for (const [at, row] of rows.entries()) row.classList.toggle("beyond", !isWhole && at >= ROWS_IN_VIEW);
  const more = one(":scope > button", table);
  more.hidden = rows.length <= ROWS_IN_VIEW;
  more.textContent = isWhole ? "Show fewer" : `Show all ${counted(rows.length, "row")}`;
}

/** The mark is tied to the content, so it goes when the file changes again. @param {HTMLElement} chapter */
const viewedKey = (chapter) => `viewed:${chapter.id}:${chapter.dataset.digest}`;

/** @param {HTMLElement} chapter @param {boolean} isViewed */
function markViewed(chapter, isViewed) {
  chapter.classList.toggle("viewed", isViewed);
  chapter.toggleAttribute("open", !isViewed);
  contents.get(chapter.id)?.classList.toggle("viewed", isViewed);
  /** @type {HTMLInputElement} */ (one("summary input", chapter)).checked = isViewed;
  stored(viewedKey(chapter), isViewed ? "yes" : "");
}

function equipChapters() {
  for (const chapter of chapters) {
    const box = Object.assign(document.createElement("input"), { type: "checkbox" });
    const label = document.createElement("label");
    label.append(box, " Viewed");
    one("summary", chapter).append(label);
    box.addEventListener("change", () => {
      markViewed(chapter, box.checked);
      chapter.scrollIntoView({ block: "nearest" });
      showProgress();
    });
    if (stored(viewedKey(chapter))) markViewed(chapter, true);
    nearing.observe(chapter);
  }
  showProgress();
}

function showProgress() {
  const viewed = chapters.filter((chapter) => chapter.classList.contains("viewed")).length;
  const hidden = chapters.filter((chapter) => chapter.hidden === true).length;
  const filtered = hidden ? `, ${hidden} filtered out` : "";
  one("#progress").textContent = chapters.length > 1 ? `${viewed} of ${chapters.length} viewed${filtered}` : "";
}
