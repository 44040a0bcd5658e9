// Filters, links that open what they point to, and printing. The page reads well without them.

const all = (selector) => [...document.querySelectorAll(selector)];
const form = document.querySelector("form");
const list = document.querySelector(".claims");
const claims = all(".claim");
const links = all("a[href^='#']");
const inReadingOrder = [...(list?.children ?? [])];
const FILTERS = ["words", "paper", "verdict", "kind"];

const target = () => document.getElementById(location.hash.slice(1));

function remember(state, address = location.href) {
  try {
    history.replaceState(state, "", address);
  } catch {
    // A sandboxed preview has no address to keep anything in.
  }
}

function filter() {
  if (!form) return;
  const chosen = Object.fromEntries(new FormData(form));
  const terms = searchTerms(chosen.words);
  const ranks = new Map();
  for (const claim of claims) {
    const own = claim.dataset;
    const fits =
      ["", own.paper].includes(chosen.paper) &&
      ["", own.verdict, own.grade].includes(chosen.verdict) &&
      ["", own.kind].includes(chosen.kind);
    const place = fits ? rank(claim, terms) : null;
    if (place !== null) ranks.set(claim, place);
    // A link may lead outside the filters. Its claim is then shown, and they stay as they are.
    claim.classList.toggle("outside", place === null && claim === target());
    claim.hidden = place === null && claim !== target();
  }
  const shown = claims.filter((claim) => !claim.hidden);
  for (const heading of all(".claims > :not(.claim)")) {
    const { paper, tier } = heading.dataset;
    const heads = ({ dataset }) => dataset.paper === paper && (!tier || dataset.tier === tier);
    heading.hidden = terms.length > 0 || !shown.some(heads);
  }
  const place = (element) => (terms.length && ranks.has(element) ? ranks.get(element) : 1e9);
  arrange(inReadingOrder.toSorted((a, b) => place(a) - place(b)));
  list.classList.toggle("ranked", terms.length > 0);
  const named = FILTERS.filter((name) => chosen[name].trim()).map(
    (name) => form.elements[name].selectedOptions?.[0].text ?? `“${chosen[name]}”`,
  );
  document.body.classList.toggle("filtered", named.length > 0);
  document.querySelector("[role=status]").textContent = ranks.size
    ? `Showing ${ranks.size} of ${claims.length}${named.length ? `: ${named.join(", ")}` : ""}.`
    : "No claim matches. Clear the filters to see them all.";
}

// Moving an element is slow and takes its focus, so what is hidden or in its place stays.
function arrange(order) {
  let next = list.firstElementChild;
  for (const element of order.filter((each) => !each.hidden)) {
    while (next.hidden) next = next.nextElementSibling;
    if (element === next) next = next.nextElementSibling;
    else next.before(element);
  }
}

function writeFilters() {
  const address = new URL(location.href);
  for (const name of FILTERS) {
    const { value } = form.elements[name];
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  address.hash = "part:statements";
  remember(null, address);
  filter();
}

function readFilters() {
  const stored = new URLSearchParams(location.search);
  for (const name of form ? FILTERS : []) {
    const field = form.elements[name];
    field.value = stored.get(name) ?? "";
    if (field.selectedIndex === -1) field.value = "";
  }
  filter();
}

function unfoldAround(element) {
  for (let at = element; at; at = at.parentElement) if (at.matches("details")) at.open = true;
}

// Go to the link by which this place was left or, failing that, to what the address names.
function arrive() {
  readFilters();
  const link = links[history.state?.link];
  if (link && !link.closest("[hidden]")) {
    unfoldAround(link);
    link.focus({ preventScroll: true });
    if (link.closest("nav")) scrollTo(0, history.state.scrolled);
    else scrollBy(0, link.getBoundingClientRect().top - history.state.top);
  } else if (target()) {
    unfoldAround(target());
    target().scrollIntoView();
    target().querySelector(":scope > summary")?.focus({ preventScroll: true });
  }
}

addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!links.includes(link) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.getAttribute("href") === location.hash) {
    // A click on the address that is already current changes no hash.
    remember(null);
    return arrive();
  }
  history.scrollRestoration = "manual";
  remember({ link: links.indexOf(link), top: link.getBoundingClientRect().top, scrolled: scrollY });
});
addEventListener("hashchange", arrive);

if (form) {
  const unfold = (open) => claims.forEach((claim) => claim.hidden || (claim.open = open));
  form.hidden = false;
  form.addEventListener("input", () => {
    writeFilters();
    if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    for (const name of FILTERS) form.elements[name].value = "";
    writeFilters();
  });
  form.elements.unfold.addEventListener("click", () => unfold(true));
  form.elements.fold.addEventListener("click", () => unfold(false));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    form.elements.words.focus();
  });
}

// On a narrow screen a graph scrolls sideways, and should start at its theorem.
function centre(proof) {
  if (!proof.open) return;
  const theorem = proof.querySelector(".node").getBoundingClientRect();
  proof.querySelector(".graph").scrollLeft += theorem.left + (theorem.width - innerWidth) / 2;
}

for (const proof of all("details.proof")) {
  proof.addEventListener("toggle", () => centre(proof));
  centre(proof);
}

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = all("details:not([open], [hidden], dd > *)");
  for (const details of openedForPrint) details.open = true;
  // Paper cannot scroll, so a formula that is too wide for it shrinks.
  const wide = all(".formula").map((formula) => [formula, formula.scrollWidth, formula.clientWidth]);
  for (const [formula, width, room] of wide) {
    if (width > room) formula.style.setProperty("--fit", Math.min(1, 720 / width));
  }
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
});

arrive();
