// The code base as nested rectangles.

const HEADER_HEIGHT = 16;
const SMALLEST_OPEN_FOLDER = { width: 56, height: 44 };
const SMALLEST_LABELLED = { width: 44, height: 17 };

function folderTree(title, files) {
  const branch = (name, path) => ({ name, path, lines: 0, flaggedLines: 0, children: new Map() });
  const root = branch(title, "");
  for (const file of files) {
    let node = root;
    const chain = [root];
    for (const name of file.path.split("/")) {
      if (!node.children.has(name)) node.children.set(name, branch(name, `${node.path}${name}/`));
      chain.push((node = node.children.get(name)));
    }
    for (const holder of chain) {
      holder.lines += file.lines;
      holder.flaggedLines += Math.min(file.flaggedLines, file.lines);
    }
  }
  return settled(root, null);
}

// Joins chains such as src/main/java, and puts the largest child first.
function settled(node, parent) {
  while (parent && node.children.size === 1) {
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

function drawTreemap(focus, choose) {
  const map = byId("treemap");
  const tiles = document.createDocumentFragment();
  const place = (node, box) => {
    const open = node.children.length && fits(box, SMALLEST_OPEN_FOLDER);
    tiles.append(tile(node, open ? { ...box, height: HEADER_HEIGHT } : box, open, choose));
    if (!open) return;
    const inner = {
      left: box.left + 2,
      top: box.top + HEADER_HEIGHT,
      width: box.width - 4,
      height: box.height - HEADER_HEIGHT - 2,
    };
    squarify(node.children, inner, place);
  };
  const whole = { left: 0, top: 0, width: map.clientWidth, height: map.clientHeight };
  const shown = focus.children.length || !focus.parent ? focus : focus.parent;
  squarify(shown.children, whole, place);
  map.replaceChildren(tiles);
}

const fits = (box, least) => box.width >= least.width && box.height >= least.height;

function tile(node, box, open, choose) {
  const share = node.flaggedLines / node.lines;
  const size = `${numbers.format(node.lines)} lines, ${Math.round(100 * share)}% in flagged methods`;
  const made = element(
    "div",
    {
      className: open ? "tile folder" : "tile leaf",
      title: `${node.path.slice(0, -1)}\n${size}`,
      onclick: () => choose(node),
    },
    open || fits(box, SMALLEST_LABELLED) ? node.name.replace(/\.java$/, "") : "",
  );
  for (const [side, pixels] of Object.entries(box)) made.style[side] = `${pixels}px`;
  made.style.setProperty("--heat", `${Math.min(100, 125 * share)}%`);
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
