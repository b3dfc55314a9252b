// Draws the view that the address gives, and keeps the controls in step with it.

function drawChip(id, text) {
  byId(id).hidden = !text;
  byId(id).textContent = `${text} ✕`;
  byId(id).ariaLabel = `Stop showing only the cases of ${text}`;
}

function draw() {
  const view = readView(), filter = filterOf(view);
  for (const id of ["words", "outcome", "subject"])
    if (byId(id).value !== view[id]) byId(id).value = view[id];
  drawChip("cell", view.op && `${view.op} ${view.type}`.trim());
  drawChip("of", view.of);
  for (const part of [drawChanges, drawFindings, drawMaps, drawDisagreements, drawCases]) part(filter);
}

function followAddress() {
  draw();
  const { finding, of, op } = readView();
  const target = [...document.querySelectorAll("[data-finding]")]
    .find((each) => each.dataset.finding === finding) ?? (of || op ? byId("cases") : null);
  target?.firstChild.focus();
  target?.scrollIntoView();
}

fill(byId("problems"), {}, data.problems.map((problem) => html("li", {}, problem)));
fill(byId("outcome"), {}, Object.entries(OUTCOMES).map(([value, text]) => html("option", { value }, text)));
fill(byId("subject"), {}, subjects.map((value) => html("option", { value }, value)));
byId("versions").textContent = [...new Set([
  ...data.runs.map((run) => run.versions),
  ...data.runs.filter((run) => run.seed).map((run) => "seed " + run.seed)])].join("; ");
byId("filters").oninput = ({ target }) =>
  changeView({ [target.id]: target.value }, { replaces: target.id === "words" });
byId("filters").onsubmit = (event) => event.preventDefault();
byId("cell").onclick = () => changeView({ op: "", type: "" });
byId("of").onclick = () => changeView({ of: "" });
addEventListener("hashchange", followAddress);
// On coming back, a browser may put its own memory of the controls in place.
addEventListener("pageshow", (event) => event.persisted && draw());
drawCoverage();
drawPlots();
followAddress();
