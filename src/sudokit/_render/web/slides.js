
const { frames, shapes } = data;
const layers = document.querySelectorAll("#board g");
const list = byId("steps");
const visible = new Set();
let applied = -1;

/** Toggling a frame's shapes takes the picture to it from the frame before, and back again. */
function toggleShapes(frame) {
  for (const shape of frames[frame].toggles) if (!visible.delete(shape)) visible.add(shape);
}

function markInList(step) {
  // Only the current step is a tab stop, so that the keyboard can get past a long list.
  const before = list.querySelector("[aria-current]");
  before?.removeAttribute("aria-current");
  before?.setAttribute("tabindex", -1);
  const button = list.children[step].firstChild;
  button.setAttribute("aria-current", "step");
  button.tabIndex = 0;
  if (list.contains(document.activeElement)) button.focus({ preventScroll: true });
  const top = button.offsetTop;
  if (top < list.scrollTop || top + button.offsetHeight > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - list.clientHeight / 2;
  }
}

function showSlide(step) {
  while (applied < step) toggleShapes(++applied);
  while (applied > step) toggleShapes(applied--);
  const markup = Array.from(layers, () => "");
  for (const shape of visible) markup[shapes[shape][0]] += shapes[shape][1];
  layers.forEach((layer, depth) => (layer.innerHTML = markup[depth]));
  markInList(step);
  // The last slide is the result, not a step.
  const steps = frames.length - 1;
  const position = step < steps ? `Step ${figure(step + 1)} of ${figure(steps)}` : "Done";
  return { ...frames[step], position };
}

frames.forEach((frame, step) => {
  const number = step < frames.length - 1 ? step + 1 : "";
  const button = list.appendChild(listItem("button", number, frame.heading)).firstChild;
  button.tabIndex = -1;
  button.addEventListener("click", () => seek(step));
});
const seek = startPlayer(frames.length - 1, [0.25, 0.5, 1, 2, 5], showSlide);
