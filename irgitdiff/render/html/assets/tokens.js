// Colours tokens, and follows what they name. Which tokens stand for one thing was decided with the pairing.

/** @type {{sheet: HTMLElement, thing: string} | null} */
let followed = null;

/** Wraps the tokens of the lines in an element, once. @param {HTMLElement} element */
function colour(element) {
  for (const code of all("code[data-t]:not(.coloured)", element)) {
    code.className = "coloured";
    const tokens = (code.dataset.t ?? "").split(";").slice(0, -1).map((token) => token.split(" "));
    const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    let offset = 0;
    for (const text of texts) {
      const content = text.data;
      const parts = [];
      let done = 0;
      for (const [first, length, kind, thing] of tokens) {
        const start = Math.max(Number(first) - offset, done);
        const end = Math.min(Number(first) + Number(length) - offset, content.length);
        if (start >= end) continue;
        const span = Object.assign(document.createElement("span"), { className: `t-${kind}` });
        span.textContent = content.slice(start, end);
        if (thing) span.dataset.thing = thing;
        parts.push(content.slice(done, start), span);
        done = end;
      }
      text.replaceWith(...parts, content.slice(done));
      offset += content.length;
    }
  }
  light(element);
  if (document.body.classList.contains("one-name")) rename(element);
}

/** @param {HTMLElement} element */
function light(element) {
  if (!followed?.sheet.contains(element)) return;
  for (const span of all(`[data-thing="${followed.thing}"]`, element)) span.classList.add("lit");
}

/** Shows the old side's values under their new names, or as they were written. @param {HTMLElement} element */
async function rename(element) {
  const { renamings } = await factsOf(sheetOf(element));
  const isOn = document.body.classList.contains("one-name");
  for (const span of all("td.b + td [data-thing]", element)) {
    const names = renamings[span.dataset.thing ?? ""];
    if (!names) continue;
    const written = (span.dataset.written ??= span.textContent ?? "");
    span.textContent = isOn ? written.replace(names[0], () => names[1]) : written;
  }
}

function unfollow() {
  followed = null;
  one("#followed").hidden = true;
  for (const span of all(".lit")) span.classList.remove("lit");
}

/** @param {HTMLElement} token */
async function follow(token) {
  unfollow();
  const own = (followed = { sheet: sheetOf(token), thing: token.dataset.thing ?? "" });
  light(own.sheet);
  const box = one("#followed");
  const isReference = token.matches(".t-r");
  one("b", box).textContent = token.textContent;
  one("span", box).textContent = one("pre", box).textContent = "";
  one("#definition").hidden = isReference;
  box.hidden = false;
  const { definitions, renamings } = await factsOf(own.sheet);
  if (followed !== own) return;
  const names = renamings[own.thing];
  const isOld = token.matches("td.b + td *") && !document.body.classList.contains("one-name");
  const sigil = /^[%^@]?/.exec(token.textContent ?? "")?.[0];
  const renamed = names ? (isOld ? `is now ${sigil}${names[1]}` : `was ${sigil}${names[0]}`) : "";
  one("span", box).textContent = /^[og]/.test(own.thing) ? "only on the old side" : renamed;
  if (isReference) one("pre", box).textContent = definitions[Number(own.thing.slice(1))];
}

/** Goes to the next line that has the followed thing in one of these kinds of token. @param {string} kinds */
async function goToFollowed(kinds) {
  if (!followed) return;
  const { sheet, thing } = followed;
  const tokens = [...kinds].map((kind) => ` ${kind} ${thing};`);
  await openWhere(sheet, (html) => tokens.some((token) => html.includes(token)));
  const codes = all(tokens.map((token) => `code[data-t*="${token}"]`).join(), sheet);
  const rows = codes.flatMap((code) => around(code, "tr") ?? []);
  const next = rows.find(isAfterCursor) ?? rows[0];
  if (next) goTo(next);
  else one("#followed span").textContent = "this page has no such line";
}

/** Follows the next or the previous name in a row. @param {HTMLElement} row @param {number} step */
function followInRow(row, step) {
  colour(row);
  const tokens = all("[data-thing]", row).filter((token) => token.checkVisibility());
  const names = tokens.filter((token, at) => tokens.findIndex((other) => other.dataset.thing === token.dataset.thing) === at);
  const here = names.findIndex((token) => token.dataset.thing === followed?.thing);
  if (names.length) follow(names[(here < 0 && step < 0 ? names.length - 1 : here + step + names.length) % names.length]);
}
