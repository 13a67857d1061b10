// The code base as nested rectangles.

const HEADER_HEIGHT = 16;
const SMALLEST_OPEN_FOLDER = { width: 56, height: 44 };
const SMALLEST_LABELLED = { width: 44, height: 17 };
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function folderTree(title, files) {
  const branch = (name, path) => ({ name, path, lines: 0, flaggedLines: 0, methods: 0, children: new Map() });
  const root = branch(title, "");
  for (const file of files) {
    let node = root;
    const chain = [root];
    for (const name of file.path.split("/")) {
      if (!node.children.has(name)) node.children.set(name, branch(name, node.path ? `${node.path}/${name}` : name));
      chain.push((node = node.children.get(name)));
    }
    for (const holder of chain) {
      holder.lines += file.lines;
      holder.flaggedLines += file.flagged_lines;
      holder.methods += file.method_count;
    }
  }
  return settled(root, null);
}

// Joins chains such as src/main/java, and puts the largest child first.
function settled(node, parent) {
  while (node.children.size === 1) {
    const [only] = node.children.values();
    if (!only.children.size) break;
    node = { ...only, name: `${node.name}/${only.name}` };
  }
  node.parent = parent;
  node.children = [...node.children.values()]
    .filter((child) => child.lines)
    .map((child) => settled(child, node))
    .sort((a, b) => b.lines - a.lines);
  return node;
}

const isWithin = (path, folder) => !folder || `${path}/`.startsWith(`${folder}/`);

// The folder or file with that path, or the chain that holds it.
function nodeAt(node, path) {
  if (isWithin(node.path, path)) return node;
  const child = node.children.find((each) => isWithin(path, each.path) || isWithin(each.path, path));
  return child && nodeAt(child, path);
}

// The map is one stop for Tab. The arrows step through the outermost tiles, and Enter zooms.
function drawTreemap(focus) {
  const map = byId("treemap");
  const shown = focus.children.length || !focus.parent ? focus : focus.parent;
  const [tiles, stops] = [document.createDocumentFragment(), []];
  const place = (node, box) => {
    const open = node.children.length && fits(box, SMALLEST_OPEN_FOLDER);
    const made = tile(node, open ? { ...box, height: HEADER_HEIGHT } : box, open);
    if (node === focus) made.ariaCurrent = "true";
    if (node.parent === shown) stops.push(made);
    else made.ariaHidden = "true";
    tiles.append(made);
    if (!open) return;
    const inner = {
      left: box.left + 2,
      top: box.top + HEADER_HEIGHT,
      width: box.width - 4,
      height: box.height - HEADER_HEIGHT - 2,
    };
    squarify(node.children, inner, place);
  };
  squarify(shown.children, { left: 0, top: 0, width: map.clientWidth, height: map.clientHeight }, place);
  const hadFocus = byId("map-card").contains(document.activeElement);
  map.replaceChildren(tiles);

  const first = stops.find((stop) => stop.ariaCurrent) ?? stops[0];
  if (!first) return;
  first.tabIndex = 0;
  if (hadFocus) first.focus({ preventScroll: true });
  map.onkeydown = (event) => {
    if (!STEPS[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const next = stops.at((stops.indexOf(event.target) + STEPS[event.key]) % stops.length);
    for (const stop of stops) stop.tabIndex = stop === next ? 0 : -1;
    next.focus();
  };
}

const sizeOf = (node) =>
  `${counted(node.lines, "line")}, ${Math.round((100 * node.flaggedLines) / node.lines)}% in flagged methods`;

const fits = (box, least) => box.width >= least.width && box.height >= least.height;

function tile(node, box, open) {
  const title = `${node.path}\n${sizeOf(node)}`;
  const made = link(
    { in: node.path, rows: "" },
    { className: open ? "tile folder" : "tile leaf", title, ariaLabel: title, tabIndex: -1 },
    open || fits(box, SMALLEST_LABELLED) ? node.name.replace(/\.java$/, "") : "",
  );
  for (const [side, pixels] of Object.entries(box)) made.style[side] = `${pixels}px`;
  made.style.setProperty("--heat", `${Math.min(100, (125 * node.flaggedLines) / node.lines)}%`);
  return made;
}

// Lays strips along the shorter side, each as long as its rectangles keep getting squarer.
function squarify(nodes, box, place) {
  const scale = (box.width * box.height) / sum(nodes, (node) => node.lines);
  const rest = { ...box };
  for (let first = 0; first < nodes.length; ) {
    const [across, along, acrossFrom, alongFrom] =
      rest.width >= rest.height ? ["width", "height", "left", "top"] : ["height", "width", "top", "left"];
    const strip = nextStrip(nodes, first, rest[along] ** 2 / scale);
    const thickness = (sum(strip, (node) => node.lines) * scale) / rest[along];
    let offset = rest[alongFrom];
    for (const node of strip) {
      const length = (node.lines * scale) / thickness;
      place(node, { [acrossFrom]: rest[acrossFrom], [alongFrom]: offset, [across]: thickness, [along]: length });
      offset += length;
    }
    rest[acrossFrom] += thickness;
    rest[across] -= thickness;
    first += strip.length;
  }
}

function nextStrip(nodes, first, squareOfSide) {
  let [end, total, best] = [first, 0, Infinity];
  for (; end < nodes.length; end++) {
    total += nodes[end].lines;
    const square = total ** 2 / squareOfSide;
    const worst = Math.max(nodes[first].lines / square, square / nodes[end].lines);
    if (worst > best) break;
    best = worst;
  }
  return nodes.slice(first, end);
}
