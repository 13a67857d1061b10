// What the report is about, its totals, and what it could not read.

function showOrigin({ title, places, written, flags, history }) {
  const commit = ({ folder, commit, date, is_changed }) => [
    `${folder && `${folder} at `}commit `,
    element("code", { title: commit }, commit.slice(0, 10)),
    ` of ${date}${is_changed ? ", with uncommitted changes" : ""}. `,
  ];
  const what = places.length > 3 ? counted(places.length, "path") : places.join(", ");
  const [first, ...others] = history.checkouts.flatMap(commit);
  byId("title").textContent = title;
  byId("origin").append(
    ...(first ? [what ? `${what} at ${first}` : `Describes ${first}`, ...others] : [what && `${what}. `]),
    `Written on ${written}`,
    ...(flags ? [" with ", code(flags)] : []),
    ".",
  );
}

function showTotals({ files, methods, classes }) {
  const methodCount = sum(files, (file) => file.method_count);
  const share = methodCount ? ` (${((100 * methods.length) / methodCount).toFixed(1)}%)` : "";
  const totals = {
    Files: numbers.format(sum(files, (file) => !file.failed)),
    "Lines of code": numbers.format(sum(files, (file) => file.lines)),
    Methods: numbers.format(methodCount),
    "Flagged methods": `${numbers.format(methods.length)}${share}`,
    ...(classes.length && { "Flagged classes": numbers.format(classes.length) }),
  };
  for (const [label, value] of Object.entries(totals)) {
    byId("totals").append(element("div", {}, element("dt", {}, label), element("dd", {}, value)));
  }
}

function showProblems({ files }) {
  const troubled = files.filter((file) => file.problems.length);
  for (const { path, problems } of troubled) {
    for (const [line, message] of problems) byId("problems").append(element("li", {}, `${path}:${line}: ${message}`));
  }
  byId("problem-card").hidden = !troubled.length;
  byId("problem-card").open = files.every((file) => file.failed);
  byId("problem-count").textContent = `${counted(troubled.length, "file")} could not be analysed in full`;
}

function historyNote({ checkouts, commits, since, failed }) {
  const isShallow = checkouts.some((checkout) => checkout.is_shallow);
  if (commits) {
    return (
      "Priority is cognitive complexity × (1 + commits that changed the method), " +
      `over the last ${counted(commits, "commit")} to Java files, since ${since}.` +
      (isShallow ? " The clone was shallow, so earlier ones are missing." : "")
    );
  }
  const why = failed ? "Git could not read the history" : isShallow ? "The clone was shallow" : "No git history was found";
  return `${why}, so the order does not show how often methods change.`;
}
