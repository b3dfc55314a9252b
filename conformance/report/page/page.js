// Draws the results that Page.cpp embeds. Their text only ever becomes text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const FIRST_ROWS = 20, FURTHER_ROWS = 200;

// From best to worst. A cell of a heat map takes the colour of its worst case.
const OUTCOMES = { skip: "skipped", pass: "passed", flake: "flaky", expected: "expected to fail",
                   unexpected: "unexpected" };
const OUTCOME_OF_STATUS = { Skip: "skip", Pass: "pass", Flake: "flake", KnownFlake: "flake",
                            ExpectedFail: "expected" };
const RANK = Object.fromEntries(Object.keys(OUTCOMES).map((outcome, rank) => [outcome, rank]));

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child !== "") node.append(child);
  return node;
}
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const number = new Intl.NumberFormat("en-US").format;
const tag = (outcome, text) => html("span", { class: "tag " + outcome }, text);
const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

function entryOf(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

// The rows: one for each case that is listed, and one for each shape that a campaign ran.

const findingsByName = new Map(data.findings.map((finding) => [finding.name, finding]));
const subjects = [...new Set(data.runs.map((run) => run.subject))];
const lowerTexts = data.texts.map((text) => text.toLowerCase());
const casesBySubject = new Map(subjects.map((subject) => [subject, []]));
const shapesBySubject = new Map(subjects.map((subject) => [subject, []]));

// A view of seven numbers of a run's array, each of which stands for a text.
class Case {
  static FIELDS = 7;
  constructor(run, at) {
    this.run = run;
    this.at = at;
    this.op = this.field(1);
    this.type = this.field(2);
    this.outcome = OUTCOME_OF_STATUS[this.status] ?? "unexpected";
    if (!this.op && run.command === "conform") this.op = this.name.split(".", 2).join(".");
    else if (!this.op)
      [this.op, this.type = ""] = (findingsByName.get(this.finding)?.suspect ?? "").split(" ");
  }
  field(index) { return data.texts[this.run.cases[this.at + index]]; }
  get name() { return this.field(0); }
  get verdict() { return this.field(3); }
  get status() { return this.field(4); }
  get message() { return this.field(5); }
  get finding() { return this.field(6); }
  hasText(isHit) {
    for (let index = 0; index < Case.FIELDS; ++index)
      if (isHit[this.run.cases[this.at + index]]) return true;
    return false;
  }
}

for (const run of data.runs) {
  const cases = casesBySubject.get(run.subject);
  for (let at = 0; at < run.cases.length; at += Case.FIELDS) cases.push(new Case(run, at));
  for (const shape of Object.keys(run.executed)) {
    const [op, type = ""] = shape.split(" ");
    shapesBySubject.get(run.subject).push({ op, type });
  }
}

// The filter.

let chosenCell = null;
const mapIsOpen = new Map();

function readFilter() {
  const words = byId("words").value.toLowerCase().split(/\s+/).filter(Boolean);
  const outcome = byId("outcome").value, subject = subjects[byId("subject").value];
  // Texts repeat, so each is searched once rather than once for each row.
  const hits = words.map((word) => lowerTexts.map((text) => text.includes(word)));
  const hasWords = (...texts) => {
    const whole = texts.join(" ").toLowerCase();
    return words.every((word) => whole.includes(word));
  };
  const takesOutcome = (other) => !outcome || other === outcome;
  const takesCase = (row) => takesOutcome(row.outcome) && (words.length === 0 || hits.every(
    (isHit, i) => row.hasText(isHit) || row.op.includes(words[i]) || row.type === words[i]));
  const cases = new Map([...casesBySubject].filter(([other]) => !subject || other === subject)
    .map(([other, all]) => [other, all.filter(takesCase)]));
  return { subject, hasWords, takesOutcome, cases };
}

// Appends items to `parent` a page at a time. Returns the button that asks for the next.
function paged(parent, items, draw) {
  const more = html("button", { type: "button" });
  let shown = 0;
  more.onclick = () => {
    parent.append(...items.slice(shown, shown += shown ? FURTHER_ROWS : FIRST_ROWS).map(draw));
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
  };
  more.onclick();
  return more;
}

function list(headings, items, cellsOf) {
  const table = html("table", { class: "list" },
                     html("tr", {}, headings.map((heading) => html("th", {}, heading))));
  return [table, paged(table, items,
                       (item) => html("tr", {}, cellsOf(item).map((cell) => html("td", {}, cell))))];
}

// Its body is drawn when it is first opened.
function folded(title, isOpen, drawBody, onToggle = () => {}) {
  const details = html("details", {}, html("summary", {}, title));
  const draw = () => {
    if (details.open && details.children.length === 1) fill(details, {}, [drawBody()]);
  };
  details.open = isOpen;
  draw();
  details.ontoggle = draw;
  details.firstChild.onclick = () => onToggle(!details.open);
  return details;
}

function show(id, title, isShown, drawBody) {
  byId(id).replaceChildren();
  if (isShown) fill(byId(id), {}, [html("h2", {}, title), drawBody()]);
}

// The heat maps.

function drawCell(subject, op, type, cell) {
  if (!cell) return html("td");
  const outcomes = Object.keys(cell).sort((a, b) => RANK[b] - RANK[a]);
  const counts = outcomes.map((outcome) => cell[outcome] ? `${cell[outcome]} ${OUTCOMES[outcome]}`
                                                         : "ran in generated cases that passed");
  const td = html("td", { class: outcomes[0], title: `${op} ${type}: ${counts.join(", ")}` });
  td.onclick = () => {
    chosenCell = { subject, op, type };
    drawCases(readFilter());
    byId("cases").scrollIntoView();
  };
  return td;
}

function drawMap(subject, dialect, ops, cellsByOp) {
  const types = [...new Set(ops.flatMap((op) => [...cellsByOp.get(op).keys()]))];
  return html("table", { class: "map" }, html("caption", {}, dialect),
    html("tbody", {}, types.sort(inNaturalOrder).map((type) => html("tr", {},
      html("th", {}, type || "–"),
      ops.map((op) => drawCell(subject, op, type, cellsByOp.get(op).get(type)))))),
    html("tfoot", {}, html("tr", {}, html("th"), ops.map((op) =>
      html("th", {}, html("span", {}, op.slice(op.indexOf(".") + 1)))))));
}

function drawMapsOf(subject, filter) {
  const cellsByOp = new Map(), newMap = () => new Map(), newCell = () => ({});
  const count = ({ op, type }, outcome, cases) => {
    const cell = entryOf(entryOf(cellsByOp, op, newMap), type, newCell);
    cell[outcome] = (cell[outcome] ?? 0) + cases;
  };
  for (const row of filter.cases.get(subject)) if (row.op) count(row, row.outcome, 1);
  for (const shape of shapesBySubject.get(subject))
    if (filter.takesOutcome("pass") && filter.hasWords(shape.op, shape.type)) count(shape, "pass", 0);
  const opsByDialect = new Map();
  for (const op of [...cellsByOp.keys()].sort(inNaturalOrder))
    entryOf(opsByDialect, op.includes(".") ? op.split(".")[0] : "other", () => []).push(op);
  return html("div", { class: "maps" },
              [...opsByDialect].map(([dialect, ops]) => drawMap(subject, dialect, ops, cellsByOp)));
}

function totalsOf(subject, filter) {
  const totals = { unexpected: 0, expected: 0, flake: 0, pass: 0, skip: 0 };
  for (const row of filter.cases.get(subject)) ++totals[row.outcome];
  for (const run of data.runs)
    if (run.subject === subject && filter.hasWords() && filter.takesOutcome("pass"))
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

// The lists.

function drawFinding(finding, isOpen) {
  const folder = finding.path.split("/").map(encodeURIComponent).join("/");
  const cause = [finding.pass, finding.pattern].filter(Boolean).join(", ");
  return folded(
    [tag(finding.known ? "expected" : "unexpected", finding.known ? "known" : finding.verdict),
     html("b", {}, finding.headline || finding.name), " ",
     html("small", {}, `blame: ${finding.blame}; ${number(finding.count)} case(s)`)],
    isOpen, () => [
      html("div", {}, html("a", { href: folder + "/REPORT.md" }, finding.name),
           `, with ${finding.seenOn.join("; ")}`, cause && `; in ${cause}`,
           finding.affects && `; ${finding.affects}`),
      html("pre", {}, finding.message), html("pre", {}, finding.reduced)]);
}

function drawFindings(filter) {
  const findings = data.findings.filter((finding) =>
    filter.takesOutcome(finding.known ? "expected" : "unexpected") &&
    (!filter.subject || finding.seenOn.some((place) => filter.subject.startsWith(place))) &&
    filter.hasWords(finding.name, finding.headline, finding.blame, finding.message, finding.pass))
    .sort((a, b) => a.known - b.known || b.count - a.count);
  const apart = findings.filter((finding) => finding.convention).length;
  const conventions = apart ? `, and ${number(apart)} that rest on a convention` : "";
  show("findings", `Findings (${number(findings.length - apart)})${conventions}`, data.findings.length, () => {
    const all = html("div");
    return [all, paged(all, findings, (finding) =>
      drawFinding(finding, finding === findings[0] && !finding.known))];
  });
}

function drawChanges(filter) {
  const KINDS = { new: ["unexpected", "new"], fixed: ["pass", "fixed"],
                  newly_skipped: ["skip", "newly skipped"], remaining: ["expected", "remaining"],
                  unchecked: ["skip", "not checked"] };
  const changes = data.changes.filter((change) =>
    filter.hasWords(change.name, change.what) &&
    (!filter.subject || change.where.split("; ").some((place) => filter.subject.startsWith(place))));
  show("changes", "Since the previous results", data.changes.length, () =>
    Object.entries(KINDS).map(([kind, [outcome, title]]) => {
      const ofKind = changes.filter((change) => change.kind === kind);
      return ofKind.length === 0 ? "" : folded(
        tag(outcome, `${number(ofKind.length)} ${title}`), kind === "new",
        () => list(["Case or finding", "What", "Where"], ofKind,
                   (change) => [change.name, change.what, change.where]));
    }));
}

function drawDisagreements(filter) {
  const cases = data.disagreements.filter((each) => filter.hasWords(each.name));
  show("disagreements", `Devices disagree (${number(cases.length)})`, data.disagreements.length, () =>
    list(["Case", "Pipeline", "Verdicts"], cases, (each) => [each.name, each.pipeline,
      Object.entries(each.devices).map(([device, verdict]) =>
        html("div", {}, tag(verdict === "pass" ? "pass" : "unexpected", verdict), device))]));
}

function drawSpirv() {
  const kinds = ["opcodes", "extended_instructions", "capabilities"].filter((kind) => data.spirv[kind]);
  show("spirv", "SPIR-V that ran", kinds.length, () => kinds.map((kind) => {
    const { ran, holes } = data.spirv[kind], names = Object.keys(ran).sort();
    return folded(`${names.length} of ${names.length + holes.length} ${kind.replace("_", " ")}`, false,
      () => html("div", {},
                 holes.length ? html("p", {}, html("b", {}, "Holes: "), holes.join(", ")) : "",
                 html("p", {}, names.map((name) => `${name} (${number(ran[name])})`).join(", "))));
  }));
}

function drawCases(filter) {
  const cell = chosenCell;
  byId("cell").hidden = !cell;
  byId("cell").textContent = cell ? `${cell.op} ${cell.type} ✕` : "";
  const groups = { unexpected: [], flake: [], expected: [], skip: [], pass: [] };
  for (const row of cell ? filter.cases.get(cell.subject) ?? [] : [].concat(...filter.cases.values()))
    if (!cell || (row.op === cell.op && row.type === cell.type)) groups[row.outcome].push(row);
  const cases = [].concat(...Object.values(groups));
  const unlisted = data.runs.reduce((sum, run) => sum + run.unlistedPasses, 0);
  show("cases", `Cases (${number(cases.length)})`, true, () => [
    unlisted ? html("small", {}, `${number(unlisted)} generated cases passed, and are not listed.`) : "",
    ...list(["Case", "Status", "Verdict", "Message", "Where"], cases, (row) => [
      row.name, tag(row.outcome, row.status), row.verdict,
      [row.message, row.finding && html("div", {}, html("small", {}, "finding " + row.finding))],
      html("small", {}, row.run.subject)])]);
}

// The plots. Each point is [x, y, label], and the line keeps its height from one to the next.

function plot(title, outcome, points, [left, right], describeX) {
  const X0 = 44, X1 = 510, Y0 = 150, Y1 = 28;
  const top = points.reduce((most, [, y]) => Math.max(most, y), 1);
  const xOf = (x) => X0 + (X1 - X0) * (x - left) / (right - left || 1);
  const yOf = (y) => Y0 + (Y1 - Y0) * y / top;
  const text = (x, y, anchor, words) => svg("text", { x, y, "text-anchor": anchor }, words);
  const steps = points.map(([x, y]) => `H${xOf(x)}V${yOf(y)}`).join("");
  return svg("svg", { viewBox: "0 0 520 175", class: outcome, role: "img", "aria-label": title },
    text(X0, 14, "start", title),
    [0, top].flatMap((y) => [svg("line", { x1: X0, x2: X1, y1: yOf(y), y2: yOf(y) }),
                             text(X0 - 6, yOf(y) + 4, "end", number(y))]),
    text(X0, Y0 + 16, "start", describeX(left)), text(X1, Y0 + 16, "end", describeX(right)),
    svg("path", { d: `M${X0} ${yOf(points[0][1])}${steps}H${X1}` }),
    points.filter(([, , label]) => label).map(([x, y, label]) =>
      svg("circle", { cx: xOf(x), cy: yOf(y), r: 3 }, svg("title", {}, label))));
}

function drawPlots() {
  const foundAt = new Map();
  for (const run of data.runs)
    for (const [name, ms] of Object.entries(run.foundAtMs))
      foundAt.set(name, Math.min(ms / 1000, foundAt.get(name) ?? Infinity));
  const found = [...foundAt].sort((a, b) => a[1] - b[1]).map(([name, at], i) => [at, i + 1, name]);
  const end = Math.max(1, found.at(-1)?.[0] ?? 0, ...data.runs.map((run) => run.seconds));
  const plots = [plot("Findings met, from the start of each run", "unexpected", [[0, 0], ...found],
                      [0, end], (seconds) => `${number(Math.round(seconds))} s`)];
  const dateOf = (time) => new Date(time * 1000).toLocaleString();
  const history = data.history.slice().sort((a, b) => a.time - b.time);
  for (const [field, title] of [["open_findings", "Open findings, report by report"],
                                ["failing_cases", "Failing cases of the suite, report by report"]])
    if (history.length)
      plots.push(plot(title, "expected",
                      history.map((at) => [at.time, at[field], `${dateOf(at.time)}: ${at[field]}`]),
                      [history[0].time, history.at(-1).time], dateOf));
  show("plots", "Over time", true, () => plots);
}

function draw() {
  const filter = readFilter();
  for (const part of [drawChanges, drawMaps, drawFindings, drawDisagreements, drawCases]) part(filter);
}

fill(byId("problems"), {}, data.problems.map((problem) => html("li", {}, problem)));
fill(byId("outcome"), {}, Object.entries(OUTCOMES).map(([value, text]) => html("option", { value }, text)));
fill(byId("subject"), {}, subjects.map((text, value) => html("option", { value }, text)));
byId("versions").textContent = [...new Set(data.runs.flatMap((run) =>
  run.seed ? [run.versions, "seed " + run.seed] : [run.versions]))].join("; ");
byId("filters").oninput = draw;
byId("filters").onsubmit = (event) => event.preventDefault();
byId("cell").onclick = () => {
  chosenCell = null;
  draw();
};
drawSpirv();
drawPlots();
draw();
