// The diary editor. Every keystroke goes to this device's storage, and stays there until the server has it.
// Nothing is written to the box while the learner types, so an input method's composition is never disturbed.

const PAUSE = 800; // milliseconds without typing before a save
const RETRY = 4000;
const PATIENCE = 15000;

const form = document.getElementById("editor");
const { title, text, send, discard, csrfmiddlewaretoken: token } = form.elements;
const length = document.getElementById("length");
const { draft: url, writer } = form.dataset;
const key = `akapen ${writer} ${url}`;

let { page, seen } = form.dataset; // by these the server tells our own saves from another device's
let unsaved = false;
let theirs = null; // another device's draft, until the learner has chosen between the two
let saves = Promise.resolve();
let timer;

const typed = () => ({ title: title.value, text: text.value });

function show(state) {
  for (const element of form.querySelectorAll("[data-when]")) element.hidden = element.dataset.when !== state;
}

// Storage can be full or forbidden, and then the server's copy is the only one.
function onDevice(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const keep = () => onDevice((storage) => storage.setItem(key, JSON.stringify({ ...typed(), page, seen })));
const recall = () => onDevice((storage) => JSON.parse(storage.getItem(key)));
const forget = () => onDevice((storage) => storage.removeItem(key));

// As Language.length counts on the server.
function count() {
  const units = "words" in length.dataset
    ? text.value.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word))
    : [...new Intl.Segmenter().segment(text.value)].filter(({ segment }) => /^\S/.test(segment));
  const { least, most } = length.dataset;
  length.querySelector("b").textContent = units.length;
  length.classList.toggle("met", Boolean(least || most) && units.length >= (least || 1) && units.length <= (most || Infinity));
}

function fit() {
  count();
  if (text.scrollHeight > text.clientHeight) text.style.height = `${text.scrollHeight}px`;
}

function changed() {
  unsaved = true;
  discard.hidden = send.disabled = false;
  keep();
  fit();
  if (!form.querySelector(".notice[data-when]:not([hidden])")) show("saving");
  saveIn(PAUSE);
}

function saveIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(save, milliseconds);
}

// One at a time, so that an older text never overtakes a newer one. Resolves to whether the server has the text.
function save() {
  clearTimeout(timer);
  saves = saves.then(async () => {
    if (unsaved && !theirs) {
      const state = await post().catch(() => "offline");
      show(state);
      if (state === "offline" || state === "signed-out") saveIn(RETRY);
    }
    return !unsaved;
  });
  return saves;
}

async function post() {
  const sent = typed();
  // Signing in again, in any tab, changes the token.
  token.value = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? token.value;
  const body = new URLSearchParams({ ...sent, page, seen, writer, [token.name]: token.value });
  const response = await fetch(url, { method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(PATIENCE) });
  if (response.type === "opaqueredirect" || response.status === 403) return "signed-out";
  if (response.status === 404) return "gone";
  if (response.status === 400 || response.status === 413) return "refused";
  const answer = await response.json();
  if (response.status === 409) {
    theirs = answer;
    form.querySelector("blockquote").textContent = theirs.text;
    return "conflict";
  }
  seen = answer.seen;
  unsaved = sent.text !== text.value || sent.title !== title.value;
  (unsaved ? keep : forget)();
  return unsaved ? "saving" : "saved";
}

function fill(draft) {
  title.value = draft.title;
  text.value = draft.text;
}

form.addEventListener("input", changed);

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.keep) return;
  if (target.dataset.keep === "theirs") fill(theirs);
  seen = theirs.seen;
  theirs = null;
  show("saving");
  changed();
  text.focus();
});

title.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (!event.isComposing && event.keyCode !== 229) text.focus();
});

// Saving first proves the connection and the sign-in, so a submission that cannot arrive leaves the page as it is.
// On the window, this runs after the question that the discard button asks.
window.addEventListener("submit", async (event) => {
  if (event.target !== form || event.defaultPrevented) return;
  event.preventDefault();
  if (event.submitter === discard) {
    clearTimeout(timer);
    await saves;
    unsaved = false;
    forget();
    form.action = discard.formAction;
    return form.submit();
  }
  unsaved = true;
  send.disabled = true;
  const saved = await save();
  send.disabled = document.getElementById("unsent").hidden = saved;
  if (saved) form.submit();
  else send.focus();
});

window.addEventListener("resize", fit);
window.addEventListener("online", save);
document.addEventListener("visibilitychange", save);
window.addEventListener("beforeunload", (event) => {
  if (unsaved && recall()?.text !== text.value) event.preventDefault();
});
// A page that Back brings out of the browser's memory may hold a text that has since been submitted.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

const kept = recall();
if (kept) {
  ({ page, seen } = kept);
  fill(kept);
  changed();
}
fit();
