// One method: its advice, and its source with the intents coloured and the cuts marked.

const INTENT_COLOURS = 6;
const KEYWORDS =
  "assert|break|case|catch|class|continue|default|do|else|final|finally|for|if|instanceof|new|private|" +
  "protected|public|return|static|super|switch|synchronized|this|throw|throws|try|var|void|while|yield";
const TOKEN = new RegExp(
  String.raw`(?<comment>//[^\n]*|/\*[^]*?\*/)` +
    String.raw`|(?<literal>"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+')` +
    String.raw`|(?<keyword>\b(?:${KEYWORDS})\b)|\w+|[^\w"'/]+|[^]`,
  "g",
);

function showMethod(method, source) {
  const cutTitles = method.suggestions.map((cut, rank) => cutTitle(method, cut, rank));
  const lines = highlighted(source).flatMap((pieces, index) => {
    const number = method.first_line + index;
    const starting = cutTitles.filter((_, rank) => method.suggestions[rank].first_line === number);
    const intent = method.intents.findIndex(({ lines }) => lines.some(([a, b]) => a <= number && number <= b));
    const holds = (cut) => cut.first_line <= number && number <= cut.last_line;
    return [...starting, sourceLine(intentClass(intent), number, method.suggestions.map(holds), pieces)];
  });
  const listing = element("div");
  for (const line of lines) listing.append(line);
  byId("method-name").textContent = method.name;
  byId("method-advice").replaceChildren(...advice(method, cutTitles));
  byId("source").replaceChildren(listing);
  byId("method").showModal();
  byId("method").scrollTop = 0;
}

const intentClass = (index) => (index < 0 ? "" : `intent-${index % INTENT_COLOURS}`);

function advice(method, cutTitles) {
  const withCode = (message) => message.split("`").map((text, i) => (i % 2 ? element("code", {}, text) : text));
  const intent = ({ name }, index) => element("span", { className: `tag intent ${intentClass(index)}` }, name);
  const cut = ({ title, effect, command }, rank) =>
    element(
      "p",
      {},
      link(`${rank + 1}. ${title}`, () => cutTitles[rank].scrollIntoView()),
      element("span", { className: "note" }, ` ${effect}`),
      element("code", { className: "command" }, command),
    );
  return [
    note(`${method.path}:${method.name_line} · ${method.summary}`),
    ...method.findings.map((finding) => element("p", {}, ruleTag(finding), ...withCode(finding.message))),
    ...method.suggestions.map(cut),
    element("p", { hidden: !method.intents.length }, "Intents: ", ...method.intents.map(intent)),
  ];
}

function cutTitle(method, cut, rank) {
  const isOpen = (other, otherRank) =>
    other.first_line === cut.first_line
      ? otherRank <= rank
      : other.first_line < cut.first_line && cut.first_line <= other.last_line;
  return sourceLine("cut-title", "", method.suggestions.map(isOpen), [`${rank + 1}. ${cut.title}`]);
}

function sourceLine(className, number, lanes, pieces) {
  return element(
    "div",
    { className: `line ${className}` },
    element("span", { className: "line-number" }, String(number)),
    ...lanes.map((inCut) => element("span", { className: inCut ? "lane cut" : "lane" })),
    element("span", { className: "text" }, ...pieces),
  );
}

// Each line as a list of strings and coloured spans.
function highlighted(source) {
  const lines = [[]];
  for (const token of source.matchAll(TOKEN)) {
    const className = Object.keys(token.groups).find((kind) => token.groups[kind]);
    token[0].split("\n").forEach((text, index) => {
      if (index) lines.push([]);
      const line = lines.at(-1);
      if (className) line.push(element("span", { className }, text));
      else line.push(typeof line.at(-1) === "string" ? line.pop() + text : text);
    });
  }
  return lines;
}
