
const { size, symbols, houses, origin, side, colours } = data;
const distinct = data.events.map(([kind, cell, digit, depth, blocker, house]) => {
  return { kind, cell, digit, depth, blocker, house };
});
// Step 0 is the puzzle before the search begins.
const events = [{ kind: "start", cell: null, depth: 0 }].concat(data.order.map((i) => distinct[i]));
const last = events.length - 1;

// For each step, the latest earlier placement that still stands. These chain into the call stack.
const caller = new Int32Array(events.length);
for (let step = 1, top = 0; step <= last; step++) {
  if (events[step].kind === "backtrack") top = caller[top];
  caller[step] = top;
  if (events[step].kind === "place") top = step;
}

const rowOf = (cell) => Math.floor(cell / size);
const nameOf = (cell) => `r${rowOf(cell) + 1}c${(cell % size) + 1}`;
const corner = (cell) => [origin + (cell % size) * side, origin + rowOf(cell) * side];

function square(cell, fill) {
  const [x, y] = corner(cell);
  return `<rect x="${x}" y="${y}" width="${side}" height="${side}" fill="${fill}"/>`;
}

function digitAt({ cell, digit }, fill) {
  const [x, y] = corner(cell);
  const place = `x="${x + side / 2}" y="${y + data.baseline}"`;
  return `<text ${place} font-size="${data.fontSize}" fill="${fill}">${symbols[digit - 1]}</text>`;
}

/** Marks that do not rest on colour: a ring round the blocker, a stroke through a failed digit. */
function ring(cell) {
  const [x, y] = corner(cell).map((edge) => edge + side / 2);
  const pen = `fill="none" stroke="${colours.wrong}" stroke-width="2"`;
  return `<circle cx="${x}" cy="${y}" r="${side * 0.4}" ${pen}/>`;
}

function stroke(cell, colour) {
  const [x, y] = corner(cell);
  const path = `M${x + side * 0.22} ${y + side * 0.78}l${side * 0.56} ${-side * 0.56}`;
  return `<path d="${path}" stroke="${colour}" stroke-width="2"/>`;
}

const givenDigits = byId("digits").innerHTML;
const repeatedGivens = byId("cells").innerHTML;

function drawBoard(event, callers) {
  let [lit, cells, marks] = ["", repeatedGivens, ""];
  let digits = givenDigits + callers.map((placed) => digitAt(placed, colours.filled)).join("");
  if (event.kind === "place") {
    cells += square(event.cell, colours.good);
    digits += digitAt(event, colours.filled);
  } else if (event.cell !== null) {
    const colour = event.kind === "reject" ? colours.wrong : colours.undone;
    cells += square(event.cell, event.kind === "reject" ? colours.focus : colours.other);
    digits += digitAt(event, colour);
    marks += stroke(event.cell, colour);
  }
  if (event.kind === "reject" && event.blocker !== null) {
    lit = houses[event.house].cells.map((cell) => square(cell, colours.house)).join("");
    cells += square(event.blocker, colours.bad);
    marks += ring(event.blocker);
  }
  for (const [id, markup] of Object.entries({ houses: lit, cells, digits, strikes: marks })) {
    byId(id).innerHTML = markup;
  }
}

function drawStack(event, callers) {
  const row = ({ depth, cell, digit }, verb) => {
    return listItem("div", depth, `${nameOf(cell)} ${verb} ${symbols[digit - 1]}`);
  };
  const rows = callers.map((placed) => row(placed, "holds"));
  if (event.cell !== null) {
    const verb = { place: "takes", reject: "rejects", backtrack: "gives up" }[event.kind];
    rows.unshift(row(event, verb));
    rows[0].firstChild.setAttribute("aria-current", "step");
  }
  byId("stack").replaceChildren(...rows);
}

function describe(event) {
  if (event.cell === null) return data.messages[event.kind];
  const [digit, cell] = [symbols[event.digit - 1], nameOf(event.cell)];
  if (event.kind === "place") {
    const caption = `Nothing blocks ${digit}, so it goes in and the solver calls itself.`;
    return { heading: `Place ${digit} at ${cell}`, caption };
  }
  if (event.kind === "backtrack") {
    const caption = `The deeper call returned False, so ${digit} comes out again.`;
    return { heading: `Take back ${digit} from ${cell}`, caption };
  }
  const caption =
    event.blocker === null
      ? `${digit} is not among the cell's pencil marks.`
      : `${digit} is already in ${houses[event.house].name}, at ${nameOf(event.blocker)}.`;
  return { heading: `Reject ${digit} at ${cell}`, caption };
}

/** Each column shows the deepest of its steps, so that no peak is lost. Returns the deepest. */
function drawPlot() {
  const peaks = new Array(Math.min(events.length, 600)).fill(0);
  events.forEach(({ depth }, step) => {
    const column = Math.floor((step * peaks.length) / events.length);
    peaks[column] = Math.max(peaks[column], depth);
  });
  const deepest = Math.max(...peaks);
  const height = Math.max(1, deepest);
  const outline = peaks.map((peak) => `V${height - peak}h1`).join("");
  byId("area").setAttribute("d", `M0 ${height}${outline}V${height}z`);
  byId("area").parentNode.setAttribute("viewBox", `0 0 ${peaks.length} ${height}`);
  return deepest;
}

const deepest = drawPlot();
const seek = startPlayer(last, [1, 3, 10, 100, 1000, 10000], (step) => {
  const event = events[step];
  const callers = [];
  for (let at = caller[step]; at > 0; at = caller[at]) callers.push(events[at]);
  drawBoard(event, callers);
  drawStack(event, callers);
  byId("heading").dataset.kind = event.kind;
  byId("depth").textContent = `now ${figure(event.depth)}, deepest ${figure(deepest)}`;
  byId("cursor").style.left = `${(100 * (step + 0.5)) / events.length}%`;
  const position = step === last ? "The end" : `Step ${figure(step)} of ${figure(last - 1)}`;
  return { ...describe(event), position };
});

const plot = byId("plot");
function seekToPointer(pointer) {
  if (!plot.hasPointerCapture(pointer.pointerId)) return;
  const { left, width } = plot.getBoundingClientRect();
  seek(Math.floor(((pointer.clientX - left) / width) * events.length));
}
plot.addEventListener("pointermove", seekToPointer);
plot.addEventListener("pointerdown", (pointer) => {
  plot.setPointerCapture(pointer.pointerId);
  seekToPointer(pointer);
});
