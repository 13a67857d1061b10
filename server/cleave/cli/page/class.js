// What the panel says of a class: the jobs that could move out, and each member by its job.

function classParts(host, flaggedMethods, whereToRun) {
  const job = ({ name, effect, command: text }, index) => {
    const names = new Set(host.members.filter((member) => member.job === index).map(memberName));
    return element(
      "div",
      { className: "job" },
      paragraph(groupTag(index, name), element("span", { className: "note" }, ` ${effect}`)),
      paragraph(code([...names].join(", "))),
      command(text),
    );
  };
  const member = (each) => {
    const flagged = flaggedMethods.find((method) => method.name_line === each.line);
    const name = flagged ? link({ method: flagged.id }, {}, memberName(each)) : memberName(each);
    const line = sourceLine("", each.line, each.job < 0 ? "" : letterOf(each.job), [], [name]);
    line.role = "listitem";
    return inGroup(each.job, line);
  };
  return [
    ...placeAndFindings(host, host.summary),
    heading("Jobs"),
    paragraph(`A command prints the checked move of its job as a diff, and changes no file. ${whereToRun}`),
    ...host.jobs.map(job),
    heading("Members"),
    note("Those without a letter stay. The links lead to flagged methods."),
    memberStrip(host),
    element("div", { id: "members", className: "listing", role: "list" }, ...host.members.map(member)),
  ];
}

function memberName({ name, kind }) {
  if (kind === "method" || kind === "constructor") return `${name}()`;
  return kind === "field" ? name : `${kind} ${name}`.trim();
}

// The class from its first line to its last, which shows how scattered each job is.
function memberStrip({ members, first_line, last_line }) {
  const share = (lines) => `${(100 * lines) / (last_line - first_line + 1)}%`;
  const stretch = (member) => {
    const made = inGroup(member.job, element("i", { title: memberName(member) }));
    made.style.left = share(member.first_line - first_line);
    made.style.width = share(member.last_line - member.first_line + 1);
    return made;
  };
  return element("div", { id: "strip", ariaHidden: "true" }, ...members.map(stretch));
}
