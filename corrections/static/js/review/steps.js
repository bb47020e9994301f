// Sends the teacher's steps to the server one at a time and in order, however fast they are made.

export const byId = (id) => document.getElementById(id);
export const root = byId("review");
export const address = (path) => `${root.dataset.url}${path}/${root.dataset.query}`;
export const waiting = [];

const RETRY_MS = 1500;
const TIMEOUT_MS = 20_000;
const NOTICE_MS = 1000; // the time that it takes to see a refusal and stop typing
let refusedAt = -Infinity;
let working = false;
let count = 0;
let lastAnswer = "";

/**
 * Queues a step and returns its key. `expected` is what it will do to each entry of the list, shown until the
 * server has answered. The versions are noted now, since this is what the teacher saw when pressing the key.
 */
export function take(action, values = {}, { expected = {}, seen = {}, saved } = {}) {
  for (const entry of root.querySelectorAll(".entry")) seen[entry.id] = Number(entry.dataset.version);
  const key = `${root.dataset.page}-${++count}`;
  waiting.push({ action, expected, saved, values: { ...values, step: key, seen: JSON.stringify(seen) } });
  if (!working) work();
  return key;
}

export const sending = () => waiting.some((step) => step.action === "send");
export const justRefused = () => performance.now() - refusedAt < NOTICE_MS;
export const unsaved = () => waiting.some((step) => step.action !== "news");

async function work() {
  working = true;
  while (waiting.length) {
    const step = waiting[0];
    const slow = setTimeout(() => (byId("saving").hidden = !unsaved()), 400);
    const xhr = await post(step);
    clearTimeout(slow);

    const redirect = xhr?.getResponseHeader("HX-Redirect");
    const signedOut = xhr?.status === 403 || Boolean(redirect?.startsWith(root.dataset.signIn));
    const unreachable = !xhr || xhr.status > 500;
    byId("signed-out").hidden = !signedOut;
    byId("unreachable").hidden = !unreachable;
    if (signedOut || unreachable) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS)); // a step that did arrive is known by its key
    } else if (redirect) {
      step.saved?.();
      return leave(redirect);
    } else {
      waiting.shift();
      if (xhr.status === 200) step.saved?.();
      else holdBackSending();
      draw(xhr, step);
    }
  }
  working = false;
  byId("saving").hidden = true;
  root.dispatchEvent(new Event("idle"));
}

/** After a refusal the teacher must look first, whether Send was pressed just before it or just after. */
function holdBackSending() {
  refusedAt = performance.now();
  if (sending()) waiting.length = waiting.findIndex((later) => later.action === "send");
}

async function post({ action, values }) {
  const listed = [...root.querySelectorAll(".entry[data-edit]")].map((entry) => entry.dataset.edit).join();
  const abort = setTimeout(() => htmx.trigger(root, "htmx:abort"), TIMEOUT_MS);
  let answer;
  await htmx
    .ajax("POST", address(action), {
      source: root,
      values: { ...values, listed, page: root.dataset.page },
      headers: { "X-CSRFToken": document.cookie.match(/\bcsrftoken=(\w+)/)?.[1] }, // signing in again changes it
      handler: (_element, { xhr }) => (answer = xhr),
    })
    .catch(() => {});
  clearTimeout(abort);
  return answer;
}

function draw(xhr, step) {
  const drawable = xhr.responseText.includes('id="state"');
  if (!drawable) byId("refused").hidden = false;
  else if (step.action !== "news" || xhr.responseText !== lastAnswer) {
    lastAnswer = xhr.responseText;
    root.dispatchEvent(new Event("redrawing"));
    htmx.swap(root, xhr.responseText, { swapStyle: "none", settleDelay: 0 });
    root.dispatchEvent(new Event("redrawn"));
  }
}

export function leave(url) {
  root.inert = true;
  waiting.length = 0;
  location.assign(url);
}

root.addEventListener("htmx:sendError", (event) => event.target === root && event.preventDefault());
window.addEventListener("beforeunload", (event) => unsaved() && event.preventDefault());
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
