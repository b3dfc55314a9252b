// The tables of changes, of disagreements and of cases.

const CHANGE_KINDS = { new: ["unexpected", "new"], fixed: ["pass", "fixed"],
                       newly_skipped: ["skip", "newly skipped"], remaining: ["expected", "remaining"],
                       unchecked: ["skip", "not checked"] };

const whereOf = (change) => subjectsAt([change.where, ...change.where.split("; ")]);

function drawChange(change) {
  const finding = findingsByName.get(change.name);
  if (finding) return [linkToFinding(finding), change.what, change.where];
  const row = notableCases.get(change.name)?.find((each) => each.run.subject === change.where);
  return [change.name, [change.what, row && drawLeads(row)], change.where];
}

function drawChanges(filter) {
  show("changes", "Since the previous results", data.changes.length, () =>
    Object.entries(CHANGE_KINDS).map(([kind, [outcome, title]]) => {
      const ofKind = data.changes.filter((change) => change.kind === kind && filter.takes(
        [outcome], whereOf(change), change.name, change.what, change.where,
        ...textsOf(findingsByName.get(change.name))));
      return ofKind.length === 0 ? "" : folded(
        tag(outcome, `${number(ofKind.length)} ${title}`), kind === "new",
        () => table(["Case or finding", "What", "Where"], ofKind, drawChange));
    }));
}

function drawDisagreements(filter) {
  const runsOf = (each) =>
    data.runs.filter((run) => run.pipeline === each.pipeline && run.device in each.devices);
  const rowsOf = (each) =>
    (notableCases.get(each.name) ?? []).filter((row) => runsOf(each).includes(row.run));
  const cases = data.disagreements.filter((each) => {
    const rows = rowsOf(each), verdicts = Object.values(each.devices);
    return filter.takes([...rows.map((row) => row.outcome), ...verdicts.filter((one) => one === "pass")],
                        runsOf(each).map((run) => run.subject), each.name, ...verdicts,
                        ...rows.flatMap((row) => [row.op, row.type, row.status, row.message,
                                                  ...textsOf(row.finding)]));
  });
  show("disagreements", `Devices disagree (${number(cases.length)})`, data.disagreements.length, () =>
    table(["Case", "Pipeline", "Verdicts"], cases, (each) => [each.name, each.pipeline,
      Object.entries(each.devices).map(([device, verdict]) => {
        const row = rowsOf(each).find((one) => one.run.device === device);
        return html("div", {}, tag(verdict === "pass" ? "pass" : "unexpected", verdict), device,
                    row && drawLeads(row));
      })]));
}

// Where a reader can go from a case.
function drawLeads(row) {
  return [row.finding && html("div", {}, "Finding: ", linkToFinding(row.finding)),
          commandToCopy(row.command)];
}

function drawCases(filter) {
  const { op, type, of } = filter.view;
  const groups = { unexpected: [], flake: [], expected: [], skip: [], pass: [] };
  for (const rows of filter.cases.values())
    for (const row of rows)
      if ((!op || (row.op === op && row.type === type)) && (!of || row.finding?.name === of))
        groups[row.outcome].push(row);
  const cases = Object.values(groups).flat();
  const sumOf = (field) => data.runs.reduce(
    (sum, run) => sum + (filter.cases.has(run.subject) ? run[field] : 0), 0);
  const passes = sumOf("unlistedPasses"), failures = sumOf("unlistedFailures");
  show("cases", `Cases (${number(cases.length)})`, true, () => [
    html("small", {}, passes ? `Not listed: ${counted(passes, "generated case")} that passed. ` : "",
         failures ? `Not listed: ${counted(failures, "further case")} of frequent findings.` : ""),
    table(["Case", "Result", "Details", "Where"], cases, (row) => [
      row.name, [tag(row.outcome, row.status), html("div", {}, row.verdict)],
      [row.message, drawLeads(row)], html("small", {}, row.run.subject)])]);
}
