// Java as numbered lines: a method with its intents and cuts, or a diff.

const KEYWORDS =
  "assert|break|case|catch|class|continue|default|do|else|final|finally|for|if|instanceof|new|private|" +
  "protected|public|return|static|super|switch|synchronized|this|throw|throws|try|var|void|while|yield";
const TOKEN = new RegExp(
  String.raw`(?<comment>//[^\n]*|/\*[^]*?\*/)` +
    String.raw`|(?<literal>"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+')` +
    String.raw`|(?<keyword>\b(?:${KEYWORDS})\b)|\w+|[^\w"'/]+|[^]`,
  "g",
);

// Groups of code, such as intents, are told apart by a letter, and by a hue that no other has.
const letterOf = (index) => (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function inGroup(index, node) {
  if (index < 0) return node;
  node.classList.add("grouped");
  node.style.setProperty("--hue", (300 + 137.5 * index) % 360);
  return node;
}

const groupTag = (index, name) =>
  inGroup(index, element("span", { className: "tag" }, element("b", {}, letterOf(index)), ` ${name}`));

// `cutTitles` are the lines that `cutTitle` made, one for each cut.
function sourceListing(firstLine, { source, intents, cuts }, cutTitles) {
  const lines = highlighted(dedented(source.split("\n"))).flatMap((pieces, index) => {
    const number = firstLine + index;
    const intent = intents.findIndex(({ lines }) => lines.some(([a, b]) => a <= number && number <= b));
    const lanes = cuts.map((cut) => cut.first_line <= number && number <= cut.last_line);
    const line = sourceLine("", number, intent < 0 ? "" : letterOf(intent), lanes, pieces);
    return [...cutTitles.filter((_, rank) => cuts[rank].first_line === number), inGroup(intent, line)];
  });
  return listing("source", "Source", lines);
}

function cutTitle(cut, rank, cuts) {
  const isOpen = (other, otherRank) =>
    other.first_line === cut.first_line
      ? otherRank <= rank
      : other.first_line < cut.first_line && cut.first_line <= other.last_line;
  const line = sourceLine("cut-title", "", "", cuts.map(isOpen), [`${rank + 1}. ${cut.title}`]);
  line.tabIndex = -1;
  return line;
}

function diffListing(hunks) {
  const gap = ["…", null, ""];
  const rows = hunks.flatMap((hunk, index) => (index ? [gap, ...hunk] : hunk));
  const texts = dedented(rows.map(([, , text]) => text));
  const lines = rows.map(([sign, number], index) => {
    const kind = { "+": "added", "-": "removed", "…": "gap" }[sign] ?? "";
    return sourceLine(kind, number ?? "", sign, [], [texts[index]]);
  });
  return listing("diff", "Unchecked diff", lines);
}

// It takes the focus, so that keys can scroll it sideways.
function listing(id, ariaLabel, lines) {
  const content = element("div");
  for (const line of lines) content.append(line);
  return element("div", { id, className: "listing", role: "region", ariaLabel, tabIndex: 0 }, content);
}

function sourceLine(className, number, mark, lanes, pieces) {
  return element(
    "div",
    { className: `line ${className}` },
    element("span", { className: "line-number" }, String(number)),
    element("span", { className: "mark" }, mark),
    ...lanes.map((inCut) => element("span", { className: inCut ? "lane cut" : "lane" })),
    element("span", { className: "text" }, ...pieces),
  );
}

// Without the indentation that all lines share, which a narrow screen has no room for.
function dedented(lines) {
  const margins = lines.filter((line) => line.trim()).map((line) => line.match(/^[ \t]*/)[0]);
  let shared = margins[0] ?? "";
  for (const margin of margins) while (!margin.startsWith(shared)) shared = shared.slice(0, -1);
  return lines.map((line) => line.slice(shared.length));
}

// Each line as a list of strings and coloured spans.
function highlighted(texts) {
  const lines = [[]];
  for (const token of texts.join("\n").matchAll(TOKEN)) {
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
