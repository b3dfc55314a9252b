// What the page shows is a view, which is kept in its address and nowhere else.

const VIEW_KEYS = ["words", "outcome", "subject", "op", "type", "of", "finding"];

function readView() {
  const given = new URLSearchParams(location.hash.slice(1));
  const view = Object.fromEntries(VIEW_KEYS.map((key) => [key, given.get(key) ?? ""]));
  if (!subjects.includes(view.subject)) view.subject = "";
  if (!Object.hasOwn(OUTCOMES, view.outcome)) view.outcome = "";
  return view;
}

const addressOf = (view) =>
  "#" + new URLSearchParams(Object.entries(view).filter(([, value]) => value));

// Typing replaces the entry in the history, so that Back does not undo it letter by letter.
function changeView(changes, { replaces = false } = {}) {
  const address = addressOf({ ...readView(), finding: "", ...changes });
  history[replaces ? "replaceState" : "pushState"](null, "", address);
  draw();
}

// A word matches anywhere, but a number at its end must be whole: i1 is not i16.
function matcherOf(word) {
  const escaped = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp(escaped + (/\d$/.test(word) ? "(?!\\d)" : ""), "i");
  return (text) => pattern.test(text);
}

// Every section filters through `takes`: each word must be among the texts that a row shows.
function filterOf(view) {
  const matchers = view.words.split(/\s+/).filter(Boolean).map(matcherOf);
  const takesOutcome = (outcome) => !view.outcome || outcome === view.outcome;
  const takes = (outcomes, where, ...texts) =>
    outcomes.some(takesOutcome) && (!view.subject || where.includes(view.subject)) &&
    matchers.every((matches) => where.some(matches) || texts.some(matches));

  // Texts repeat, so each is searched once rather than once for each row.
  const hits = matchers.map((matches) => data.texts.map(
    (text) => matches(text) || textsOf(findingsByName.get(text)).some(matches)));
  const cases = new Map();
  for (const [subject, all] of casesBySubject) {
    if (view.subject && subject !== view.subject) continue;
    const wanted = [...matchers.keys()].filter((i) => !matchers[i](subject));
    cases.set(subject, all.filter((row) => takesOutcome(row.outcome) && wanted.every(
      (i) => row.hasText(hits[i]) || matchers[i](row.op) || matchers[i](row.type))));
  }
  return { view, takes, cases };
}
