// The results that Page.cpp embeds, as rows.

const data = JSON.parse(byId("data").textContent);

// From best to worst. A cell of a heat map shows its worst case.
const OUTCOMES = { skip: "skipped", pass: "passed", flake: "flaky", expected: "expected to fail",
                   unexpected: "unexpected" };
const OUTCOME_OF_STATUS = { Skip: "skip", Pass: "pass", Flake: "flake", KnownFlake: "flake",
                            ExpectedFail: "expected" };
const RANK = Object.fromEntries(Object.keys(OUTCOMES).map((outcome, rank) => [outcome, rank]));

const findingsByName = new Map(data.findings.map((finding) => [finding.name, finding]));
const newNames = new Set(data.changes.filter((change) => change.kind === "new").map((change) => change.name));
const subjects = [...new Set(data.runs.map((run) => run.subject))];
const casesBySubject = new Map(subjects.map((subject) => [subject, []]));
const shapesBySubject = new Map(subjects.map((subject) => [subject, []]));

const shellQuoted = (word) => /^[\w+=/.,:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

// A view of nine numbers of a run's array, each of which stands for a text.
class Case {
  static FIELDS = 9;
  static SEARCHED_FIELDS = 7;
  constructor(run, at) {
    this.run = run;
    this.at = at;
    this.op = this.field(1);
    this.type = this.field(2);
    this.outcome = OUTCOME_OF_STATUS[this.status] ?? "unexpected";
    if (!this.op && run.command === "conform") this.op = this.name.split(".", 2).join(".");
    else if (!this.op) [this.op, this.type = ""] = (this.finding?.suspect ?? "").split(" ");
  }
  field(index) { return data.texts[this.run.cases[this.at + index]]; }
  get name() { return this.field(0); }
  get verdict() { return this.field(3); }
  get status() { return this.field(4); }
  get message() { return this.field(5); }
  get finding() { return findingsByName.get(this.field(6)); }
  get command() {
    const { command, flags, generatorFlags } = this.run, text = this.field(8);
    if (text) return `vksmith check${flags} - <<'END_OF_CASE'\n${text.trimEnd()}\nEND_OF_CASE`;
    const origin = this.field(7) || (command === "conform" || command === "replay"
      ? `vksmith ${command} --print ${shellQuoted(this.name)}${flags}`
      : `vksmith generate${generatorFlags} --index ${this.name.split("-").at(-1)}${flags}`);
    return `${origin} | vksmith check${flags} -`;
  }
  // `isHit` says of each text whether it has a word.
  hasText(isHit) {
    for (let index = 0; index < Case.SEARCHED_FIELDS; ++index)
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

// By name, the listed cases that did not simply pass.
const notableCases = new Map();
for (const cases of casesBySubject.values())
  for (const row of cases)
    if (row.outcome !== "pass") entryOf(notableCases, row.name, () => []).push(row);

// The subjects that a list of places or subjects stands for.
const subjectsAt = (places) => data.runs.filter(
  (run) => places.includes(run.place) || places.includes(run.subject)).map((run) => run.subject);

function outcomesOf(finding) {
  return [finding.known ? "expected" : "unexpected", ...finding.flaky ? ["flake"] : []];
}

// What a filter looks at in a finding, and so in its cases and its changes too.
const textsOf = (finding) => !finding ? [] :
  [finding.name, finding.headline, finding.verdict, ownerOf(finding), finding.blame, finding.pass,
   finding.pattern, finding.suspect];

// A finding of release 0.1 has only its blame.
function ownerOf(finding) {
  return finding.owner || { compiler: "The compiler", driver: "The driver" }[finding.blame] ||
    "Not yet known";
}
