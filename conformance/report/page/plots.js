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
  const plots = [plot("Findings, by the time from the start of the run", "unexpected", [[0, 0], ...found],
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
