// Filters, and links that open what they point to. The page reads well without any of this.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];
const form = document.querySelector("form");
const claims = all(".claim");
const texts = new Map();

// Compatibility forms make a typed letter match the same letter in a formula.
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function mentions(claim, word) {
  if (!texts.has(claim)) {
    const parts = claim.querySelectorAll(":scope > :is(summary, .formula, .facts, .verdict)");
    const copies = [...parts].map((part) => part.cloneNode(true));
    // A claim is not a match because it names another one among its steps.
    copies.forEach((copy) => copy.querySelectorAll(".steps").forEach((steps) => steps.remove()));
    texts.set(claim, plain(copies.map((copy) => copy.textContent).join(" ")));
  }
  return texts.get(claim).includes(word);
}

function filter() {
  const { words, paper, verdict, kind } = Object.fromEntries(new FormData(form));
  // A number belongs to the word before it, so that "Theorem 3.1" is one term.
  const terms = plain(words).trim().replace(/\s+/g, " ").split(/ (?!\d)/).filter(Boolean);
  for (const claim of claims) {
    const own = claim.dataset;
    claim.hidden = !(
      ["", own.paper].includes(paper) &&
      ["", own.verdict, own.grade].includes(verdict) &&
      ["", own.kind].includes(kind) &&
      terms.every((term) => mentions(claim, term))
    );
  }
  for (const group of all(".group")) group.hidden = !group.querySelector(".claim:not([hidden])");
  const shown = claims.filter((claim) => !claim.hidden).length;
  document.querySelector("[role=status]").textContent = shown
    ? `Showing ${shown} of ${claims.length}.`
    : "No claim matches. Clear the filters to see them all.";
}

function clear() {
  for (const field of form.querySelectorAll("input, select")) field.value = "";
  filter();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.matches("details")) return;
  if (target.hidden) clear();
  target.open = true;
  target.scrollIntoView();
  target.firstElementChild.focus({ preventScroll: true });
}

function unfold(open) {
  for (const claim of claims) if (!claim.hidden) claim.open = open;
}

if (form) {
  form.hidden = false;
  form.addEventListener("input", () => {
    filter();
    if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", clear);
  form.elements.unfold.addEventListener("click", () => unfold(true));
  form.elements.fold.addEventListener("click", () => unfold(false));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    form.elements.words.focus();
  });
  addEventListener("pageshow", filter);
}

// A click on the address that is already current changes no hash.
addEventListener("click", (event) => {
  if (event.target.closest("a")?.getAttribute("href") === location.hash) reveal(location.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);

// On a narrow screen a graph scrolls sideways, and should start at its theorem.
function centre(proof) {
  if (!proof.open) return;
  const theorem = proof.querySelector(".node").getBoundingClientRect();
  proof.querySelector(".graph").scrollLeft += theorem.left + (theorem.width - innerWidth) / 2;
}

for (const proof of all(".proof")) {
  proof.addEventListener("toggle", () => centre(proof));
  centre(proof);
}

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = all("details:not([open], .card *)");
  for (const details of openedForPrint) details.open = true;
  // Paper cannot scroll, so a formula that is too wide for it shrinks.
  const wide = all(".formula").map((formula) => [formula, formula.scrollWidth, formula.clientWidth]);
  for (const [formula, width, room] of wide) {
    if (width > room) formula.style.setProperty("--fit", Math.min(1, 820 / width));
  }
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
});
