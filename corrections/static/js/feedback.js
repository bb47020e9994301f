// Ties each mark in the text to its point in the list, and looks after the small forms on the points.

htmx.onLoad(() => {
  for (const edit of document.querySelectorAll("#text [data-edit]")) {
    edit.dataset.number = document.getElementById(`point-${edit.dataset.edit}`).dataset.number;
  }
});

document.addEventListener("click", ({ target }) => {
  const mark = target.closest("#text [data-edit], #text [data-remark]");
  if (!mark) return;
  const point = document.getElementById(mark.dataset.edit ? `point-${mark.dataset.edit}` : `remark-${mark.dataset.remark}`);
  point.focus({ preventScroll: true });
  point.scrollIntoView({ block: "center" });
});

document.addEventListener("toggle", ({ target }) => {
  if (target.open) target.querySelector(":scope > form > textarea")?.focus();
}, { capture: true });

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.closest(".point form")) return;
  // Safari ends a composition before it reports the Enter that ended it, and leaves only this key code.
  if (event.isComposing || event.keyCode === 229) event.preventDefault();
  else if (event.ctrlKey || event.metaKey) event.target.form.requestSubmit();
});

// A half-written question or answer outlasts Back, a reload and signing in again.
document.addEventListener("input", ({ target }) => {
  if (target.matches(".point textarea")) sessionStorage.setItem(target.form.action, target.value);
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.shouldSwap) sessionStorage.removeItem(detail.requestConfig.elt.action);
});
for (const box of document.querySelectorAll(".point textarea")) {
  const typed = sessionStorage.getItem(box.form.action);
  if (!typed) continue;
  box.value = typed;
  box.closest("details")?.setAttribute("open", "");
}

// A closed <details> is not printed.
window.addEventListener("beforeprint", () => document.querySelector(".folded")?.setAttribute("open", ""));
