// What any page may ask for with an attribute, since the content security policy allows no inline script.

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// htmx is silent when a request fails. A page that reports its own failures cancels the event.
for (const name of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(name, (event) => {
    document.getElementById("offline").hidden = event.defaultPrevented;
  });
}
document.addEventListener("htmx:beforeOnLoad", () => {
  document.getElementById("offline").hidden = true;
});
