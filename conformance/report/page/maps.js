// The heat maps of ops and types, and the coverage beside them.

const mapIsOpen = new Map();
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

function drawCell(subject, op, type, cell, view) {
  if (!cell) return html("td");
  const outcomes = Object.keys(cell).sort((a, b) => RANK[b] - RANK[a]);
  const counts = outcomes.map((outcome) => cell[outcome] ? `${cell[outcome]} ${OUTCOMES[outcome]}`
                                                         : "ran in generated cases that passed");
  const label = `${`${op} ${type}`.trim()}: ${counts.join(", ")}`;
  const isChosen = view.subject === subject && view.op === op && view.type === type;
  const button = html("button", { type: "button", class: outcomes[0], title: label, "aria-label": label,
                                  "aria-pressed": isChosen, tabindex: -1 });
  button.onclick = () => {
    changeView({ subject, op, type, of: "" });
    byId("cases").firstChild.focus();
    byId("cases").scrollIntoView();
  };
  return html("td", {}, button);
}

// A map is one stop of the Tab key, and the arrow keys move within it.
function moveFocus(event) {
  const [down, right] = ARROWS[event.key] ?? [];
  if (down === undefined) return;
  event.preventDefault();
  const from = event.target.closest("td"), rows = from.closest("tbody").rows;
  for (let row = from.parentNode.sectionRowIndex + down, column = from.cellIndex + right;
       rows[row]?.cells[column]; row += down, column += right) {
    const next = down ? nearestButton(rows[row], column) : rows[row].cells[column].querySelector("button");
    if (!next) continue;
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    return next.focus();
  }
}

function nearestButton(row, column) {
  const distance = (button) => Math.abs(button.parentNode.cellIndex - column);
  return [...row.querySelectorAll("button")].sort((a, b) => distance(a) - distance(b))[0];
}

function drawMap(subject, dialect, ops, cellsByOp, view) {
  const types = [...new Set(ops.flatMap((op) => [...cellsByOp.get(op).keys()]))];
  const map = html("table", { class: "map" }, html("caption", {}, dialect),
    html("tbody", {}, types.sort(inNaturalOrder).map((type) => html("tr", {},
      html("th", { scope: "row" }, type || "–"),
      ops.map((op) => drawCell(subject, op, type, cellsByOp.get(op).get(type), view))))),
    html("tfoot", {}, html("tr", {}, html("th"), ops.map((op) =>
      html("th", { scope: "col" }, html("span", {}, op.slice(op.indexOf(".") + 1)))))));
  (map.querySelector("button.unexpected") ?? map.querySelector("button")).tabIndex = 0;
  map.onkeydown = moveFocus;
  return map;
}

function drawMapsOf(subject, filter) {
  const cellsByOp = new Map(), newMap = () => new Map(), newCell = () => ({});
  const count = ({ op, type }, outcome, cases) => {
    const cell = entryOf(entryOf(cellsByOp, op, newMap), type, newCell);
    cell[outcome] = (cell[outcome] ?? 0) + cases;
  };
  for (const row of filter.cases.get(subject)) if (row.op) count(row, row.outcome, 1);
  for (const shape of shapesBySubject.get(subject))
    if (filter.takes(["pass"], [subject], shape.op, shape.type, "pass")) count(shape, "pass", 0);
  const opsByDialect = new Map();
  for (const op of [...cellsByOp.keys()].sort(inNaturalOrder))
    entryOf(opsByDialect, op.includes(".") ? op.split(".")[0] : "other", () => []).push(op);
  return html("div", { class: "maps" }, [...opsByDialect].map(
    ([dialect, ops]) => drawMap(subject, dialect, ops, cellsByOp, filter.view)));
}

function totalsOf(subject, filter) {
  const totals = { unexpected: 0, expected: 0, flake: 0, pass: 0, skip: 0 };
  for (const row of filter.cases.get(subject)) ++totals[row.outcome];
  for (const run of data.runs)
    if (run.subject === subject && filter.takes(["pass"], [subject], "pass"))
      totals.pass += run.unlistedPasses;
  return totals;
}

function drawMaps(filter) {
  const worstFirst = [...filter.cases.keys()].map((subject) => [subject, totalsOf(subject, filter)])
    .sort(([, a], [, b]) => b.unexpected - a.unexpected);
  show("maps", "Ops and types", true, () => worstFirst.map(([subject, totals], i) =>
    folded([html("b", {}, subject), "\u2003", ...Object.entries(totals).filter(([, total]) => total)
              .map(([outcome, total]) => tag(outcome, `${number(total)} ${OUTCOMES[outcome]}`))],
           mapIsOpen.get(subject) ?? (i === 0 || worstFirst.length === 2),
           () => drawMapsOf(subject, filter), (isOpen) => mapIsOpen.set(subject, isOpen))));
}

function drawCoverage() {
  const kinds = [["rewrite patterns fired", data.patterns], ["SPIR-V opcodes ran", data.spirv.opcodes],
                 ["extended instructions ran", data.spirv.extended_instructions],
                 ["capabilities were used", data.spirv.capabilities]]
    .filter(([, kind]) => kind && Object.keys(kind.ran).length + kind.holes.length);
  show("coverage", "Coverage", kinds.length, () => kinds.map(([title, { ran, holes }]) => {
    const names = Object.keys(ran).sort(), all = names.length + holes.length;
    // Of patterns, only those of the canonicalizer can be listed before they fire.
    const counts = ran === data.patterns.ran
      ? `${names.length} ${title}; ${holes.length} canonicalization patterns did not`
      : `${names.length} of ${all} ${title}`;
    return folded([counts, html("meter", { max: all, value: names.length })],
      false, () => html("div", {},
        holes.length ? html("p", {}, html("b", {}, "Not covered: "), holes.join(", ")) : "",
        html("p", {}, names.map((name) => `${name} (${number(ran[name])})`).join(", "))));
  }));
}
