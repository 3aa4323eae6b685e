"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const figure = (number) => number.toLocaleString("en");

/** A list item that holds a number and some text, inside an element with the given tag. */
function listItem(tag, number, text) {
  const item = document.createElement("li");
  const row = item.appendChild(document.createElement(tag));
  const label = row.appendChild(document.createElement("span"));
  label.className = "number";
  label.textContent = number;
  row.append(text);
  return item;
}

/**
 * Wire the controls to steps 0 to `last`. `show(step)` draws a step and returns its heading, its
 * caption and perhaps its position in words. `speeds` are in steps a second; the second is the
 * default. Returns a function that pauses at a step.
 */
function startPlayer(last, speeds, show) {
  const [scrub, speed, play] = ["scrub", "speed", "play"].map(byId);
  let step = 0;
  let frame = null;

  function go(target) {
    step = Math.max(0, Math.min(last, target));
    const { heading, caption, position = `Step ${figure(step)} of ${figure(last)}` } = show(step);
    byId("heading").textContent = heading;
    byId("caption").textContent = caption;
    byId("position").textContent = position;
    scrub.value = step;
    scrub.setAttribute("aria-valuetext", position);
    for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", step === 0);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", step === last);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    play.textContent = "Play";
    byId("message").setAttribute("aria-live", "polite");
  }

  function seek(target) {
    pause();
    go(target);
  }

  function toggle() {
    if (frame !== null) return pause();
    if (step === last) go(0);
    play.textContent = "Pause";
    byId("message").setAttribute("aria-live", "off"); // a screen reader could never keep up
    let before = performance.now();
    let due = 1;
    frame = requestAnimationFrame(function tick(now) {
      // A hidden tab gets no frames, and must not leap ahead when it comes back.
      due += (Math.max(0, Math.min(now - before, 250)) / 1000) * speed.value;
      before = now;
      if (due >= 1) go(step + Math.floor(due));
      due %= 1;
      if (step === last) pause();
      else frame = requestAnimationFrame(tick);
    });
  }

  const jump = Math.max(5, Math.round(last / 100));
  const keys = {
    " ": toggle,
    ArrowLeft: () => seek(step - 1),
    ArrowRight: () => seek(step + 1),
    PageUp: () => seek(step - jump),
    PageDown: () => seek(step + jump),
    Home: () => seek(0),
    End: () => seek(last),
  };
  const buttons = { first: "Home", previous: "ArrowLeft", play: " ", next: "ArrowRight", last: "End" };
  for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", keys[key]);
  document.addEventListener("keydown", (event) => {
    const isNative = event.target === speed || (event.key === " " && event.target.matches("button"));
    if (isNative || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  scrub.max = last;
  scrub.addEventListener("input", () => seek(Number(scrub.value)));
  speed.append(...speeds.map((rate) => new Option(`${figure(rate)}/s`, rate)));
  speed.selectedIndex = 1;
  go(0);
  return seek;
}
