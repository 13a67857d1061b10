// The distribution of Intent Complexity. Values come in tenths, as [value, count] pairs.

const MOST_BINS = 20;
// The last bin takes the rest, so that a few outliers do not squeeze all others into one.
const SHARE_ON_THE_AXIS = 0.99;

function drawHistogram(unflagged, flagged) {
  const tenths = (value) => Math.round(10 * value);
  const values = [...unflagged, ...flagged].toSorted(([a], [b]) => a - b);
  let below = SHARE_ON_THE_AXIS * sum(values, ([, count]) => count);
  const highest = Math.max(9, tenths(values.find(([, count]) => (below -= count) <= 0)?.[0] ?? 0));
  const width = Math.ceil((highest + 1) / MOST_BINS);
  const bins = Array.from({ length: Math.floor(highest / width) + 1 }, () => ({ flagged: 0, all: 0 }));
  const binOf = (value) => bins[Math.floor(Math.min(tenths(value), highest) / width)];
  for (const [value, count] of values) binOf(value).all += count;
  for (const [value, count] of flagged) binOf(value).flagged += count;

  const tallest = Math.max(1, ...bins.map((bin) => bin.all));
  const bar = (className, count) => {
    const made = element("div", { className });
    made.style.height = `${(100 * count) / tallest}%`;
    return made;
  };
  const column = ({ flagged, all }, index) => {
    const from = ((index * width) / 10).toFixed(1);
    return element(
      "div",
      { className: "bin", title: `From ${from}: ${numbers.format(all)} methods, ${numbers.format(flagged)} flagged` },
      element("span", {}, all === tallest ? numbers.format(all) : ""),
      bar("", all - flagged),
      bar("flagged", flagged),
      element("span", { className: "tick" }, index % 4 ? "" : from),
    );
  };
  byId("histogram").replaceChildren(...bins.map(column));
}
