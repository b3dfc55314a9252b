// The findings, grouped by who must fix them.

// The link leaves the filter behind, since that might hide the finding.
const linkToFinding = (finding) =>
  html("a", { href: addressOf({ finding: finding.name }) }, finding.name);

const isNew = (finding) => newNames.has(finding.name);
const urgencyOf = (finding) => isNew(finding) ? 3 : finding.known ? 0 : finding.convention ? 1 : 2;

function drawFinding(finding, isOpen) {
  const folder = finding.path.split("/").map(encodeURIComponent).join("/");
  const cause = [finding.pass, finding.pattern].filter(Boolean).join(", ");
  const marks = [isNew(finding) && "new", finding.known && "known", finding.flaky && "flaky",
                 finding.unfinished && "reduction unfinished", finding.convention && "convention"];
  const details = folded(
    [tag(finding.known ? "expected" : "unexpected", finding.verdict),
     marks.filter(Boolean).map((mark) => html("span", { class: "mark" }, mark)),
     html("b", {}, finding.headline || finding.name), " ",
     html("small", {}, counted(finding.count, "case"))],
    isOpen, () => [
      html("p", {}, html("a", { href: folder + "/REPORT.md" }, "The report"), " · ",
           finding.count ? [html("a", { href: addressOf({ of: finding.name }) }, "Its cases"), " · "] : "",
           linkToFinding(finding)),
      html("p", {}, `Seen with ${finding.seenOn.join("; ")}`, cause && `; in ${cause}`,
           finding.affects && `; ${finding.affects}`),
      finding.command &&
        commandToCopy(`${finding.command} ${shellQuoted(finding.path + "/reduced.mlir")}`),
      html("pre", {}, finding.message), html("pre", {}, finding.reduced)]);
  details.dataset.finding = finding.name;
  return details;
}

function drawOwner(owner, findings, opened) {
  const all = html("div");
  return [html("h3", {}, `${owner} (${number(findings.length)})`), all,
          paged(all, findings, (finding) => drawFinding(finding, finding === opened),
                Math.max(FIRST_ROWS / 2, findings.indexOf(opened) + 1))];
}

function drawFindings(filter) {
  const findings = data.findings.filter((finding) => filter.takes(
    outcomesOf(finding), subjectsAt(finding.seenOn), ...textsOf(finding), finding.message,
    ...finding.seenOn))
    .sort((a, b) => urgencyOf(b) - urgencyOf(a) || b.count - a.count);
  const byOwner = new Map();
  for (const finding of findings) entryOf(byOwner, ownerOf(finding), () => []).push(finding);
  const opened = findingsByName.get(filter.view.finding) ??
    (findings.length <= FIRST_ROWS / 2 ? findings.find((finding) => !finding.known) : undefined);
  const apart = findings.filter((finding) => finding.convention).length;
  const conventions = apart ? `, and ${number(apart)} that rest on a convention` : "";
  show("findings", `Findings (${number(findings.length - apart)})${conventions}`, data.findings.length,
       () => [...byOwner].map(([owner, own]) => html("div", {}, drawOwner(owner, own, opened))));
}
