// The distribution of Intent Complexity. Values come in tenths, as [value, count] pairs.

const MOST_BINS = 20;

function drawHistogram(unflagged, flagged) {
  const tenths = (value) => Math.round(10 * value);
  const highest = [...unflagged, ...flagged].reduce((most, [value]) => Math.max(most, tenths(value)), 9);
  const width = Math.ceil((highest + 1) / MOST_BINS);
  const bins = Array.from({ length: Math.floor(highest / width) + 1 }, () => ({ flagged: 0, all: 0 }));
  for (const [value, count] of [...unflagged, ...flagged]) bins[Math.floor(tenths(value) / width)].all += count;
  for (const [value, count] of flagged) bins[Math.floor(tenths(value) / width)].flagged += count;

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
