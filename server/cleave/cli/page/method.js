// What the panel says of a method: its fix, its cuts and its source.

function methodParts(method, details, host, whereToRun) {
  const cutTitles = details.cuts.map(cutTitle);
  const cut = ({ title, effect, command: text }, rank) => {
    const onclick = () => {
      cutTitles[rank].scrollIntoView();
      cutTitles[rank].focus({ preventScroll: true });
    };
    const jump = element("button", { type: "button", className: "link", onclick }, `${rank + 1}. ${title}`);
    return element("div", {}, jump, element("span", { className: "note" }, ` ${effect}`), command(text));
  };
  const intents = details.intents.map(({ name }, index) => groupTag(index, name));
  return [
    ...placeAndFindings(method, details.summary),
    ...(host ? [paragraph("Its class ", link({ class: host.id }, {}, host.name), " is flagged too.")] : []),
    heading("Fix"),
    ...(details.preview ? previewParts(method, details) : []),
    paragraph(
      details.preview ? "" : "The fix needs a compiler, so it is not shown here. ",
      `This command prints the whole, checked fix as a diff, or why there is none, and changes no file. ${whereToRun}`,
    ),
    command(details.fix),
    ...(details.cuts.length ? [heading("Single cuts"), ...details.cuts.map(cut)] : []),
    heading("Source"),
    ...(intents.length ? [paragraph("Intents: ", ...intents)] : []),
    sourceListing(method.first_line, details, cutTitles),
  ];
}

function previewParts(method, { rewrites, preview }) {
  const later = preview.rewrites - rewrites.length;
  const steps = [...rewrites, ...(later ? [`Then ${counted(later, "more rewrite")} of the result`] : [])];
  return [
    paragraph(`Cleave would begin in place: complexity ${method.metrics.cognitive} → ${preview.complexity}.`),
    element("ul", {}, ...steps.map((step) => element("li", {}, step))),
    note(
      element("strong", {}, "No compiler has checked this diff."),
      " Lines that only change their indentation are not marked.",
    ),
    diffListing(preview.hunks),
  ];
}
