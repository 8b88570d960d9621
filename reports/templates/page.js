"use strict";

function sortBy(table, heading) {
  const numeric = heading.classList.contains("number");
  const was = heading.getAttribute("aria-sort");
  const descending = was ? was === "ascending" : numeric;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const compare = (rowA, rowB) => {
    const a = rowA.cells[heading.cellIndex], b = rowB.cells[heading.cellIndex];
    const sign = descending ? -1 : 1;
    if (!numeric) return sign * a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    // Cells with no number go last in both directions.
    if (!a.dataset.value || !b.dataset.value) return !a.dataset.value - !b.dataset.value;
    return sign * (a.dataset.value - b.dataset.value);
  };
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort(compare));
}

// What a cell says, without its range.
const textOf = (cell) => (cell.firstChild?.textContent ?? "").toLowerCase();

// A number matches only a whole number: 5 is not in 15 or in 0.5.
function holds(text, word) {
  if (!/^\d+$/.test(word)) return text.includes(word);
  return new RegExp(`(?<![\\d.,])${word}(?![.,]?\\d)`).test(text);
}

// "5 players" asks for a 5 under a heading such as Players, if there is one. Else each word may be anywhere.
function testFor(term, headings) {
  const words = term.split(/\s+/), count = words.find((word) => /^\d+$/.test(word));
  const noun = words.length === 2 && words.find((word) => word !== count).replace(/s$/, "");
  const column = noun ? headings.findIndex((heading) => heading.split(" ").length < 3 && heading.startsWith(noun)) : -1;
  if (column >= 0) return (texts) => holds(texts[column], count);
  return (texts) => words.every((word) => texts.some((text) => holds(text, word)));
}

function filterBy(table, query, counter) {
  const headings = [...table.tHead.rows[0].cells].map(textOf);
  const terms = query.toLowerCase().match(/\b\d+\s+\p{L}+|players\s+\d+|\S+/gu) ?? [];
  const tests = terms.map((term) => testFor(term, headings));
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) row.hidden = !tests.every((test) => test([...row.cells].map(textOf)));
  counter.value = terms.length ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows` : "";
}

for (const block of document.querySelectorAll(".table")) {
  const table = block.querySelector("table");
  for (const heading of table.tHead.rows[0].cells) {
    heading.addEventListener("click", () => sortBy(table, heading));
  }
  block.querySelector("input")?.addEventListener("input", (event) => {
    filterBy(table, event.target.value, block.querySelector("output"));
  });
}

for (const block of document.querySelectorAll(".entries")) {
  const entries = [...block.querySelectorAll("details")];
  block.querySelector("input").addEventListener("input", (event) => {
    const words = event.target.value.toLowerCase().split(/\s+/).filter(Boolean);
    const having = (part) => entries.filter((entry) => {
      return words.every((word) => part(entry).textContent.toLowerCase().includes(word));
    });
    // A name wins over a mention of it in another entry.
    const named = having((entry) => entry.firstElementChild);
    const found = named.length ? named : having((entry) => entry);
    for (const entry of entries) {
      entry.hidden = !found.includes(entry);
      entry.open = !entry.hidden && words.length > 0 && found.length <= 3;
    }
    block.querySelector("output").value = words.length ? `${found.length} of ${entries.length}` : "";
  });
}

for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", async () => {
    const lines = button.parentElement.querySelector("pre");
    try {
      await navigator.clipboard.writeText(lines.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served over plain HTTP may not use the clipboard.
      reveal(lines);
      getSelection().selectAllChildren(lines);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}

function reveal(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

// A link into an appendix opens it.
function follow(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target) reveal(target.matches(".appendix") ? target.querySelector("details") : target);
}
for (const link of document.querySelectorAll('a[href^="#"]')) link.addEventListener("click", () => follow(link.hash));
follow(location.hash);

document.querySelector(".appendices input")?.addEventListener("change", (event) => {
  for (const box of document.querySelectorAll(".appendix > label input")) box.checked = event.target.checked;
});

// An appendix that is chosen prints whole. Elsewhere, what is folded stays off the paper.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll(".appendix details:not([open], .copyable > *)")];
  for (const block of folded) block.open = true;
  addEventListener("afterprint", () => folded.forEach((block) => (block.open = false)), { once: true });
});

function markPlace() {
  const links = [...document.querySelectorAll("nav a")];
  const passed = links.filter((link) => {
    return document.getElementById(link.hash.slice(1)).getBoundingClientRect().top < innerHeight / 3;
  });
  for (const link of links) link.removeAttribute("aria-current");
  (passed.at(-1) ?? links[0])?.setAttribute("aria-current", "location");
}
addEventListener("scroll", markPlace, { passive: true });
markPlace();
