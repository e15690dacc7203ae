// The controls. A frame is drawn when something changes, and the canvas then fires "drawn".
"use strict";
const canvas = document.querySelector("canvas");
const form = document.querySelector("form");
const report = document.querySelector("output");
const radians = (input) => (input.valueAsNumber * Math.PI) / 180;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function run(chapel) {
  const { turn, size, technique, path, pass, play } = form.elements;
  const view = { yaw: 0, pitch: 0, zoom: 1 };
  let seconds = 0, lastTime = null, requested = false, lost = false;

  function succeeded(problem) {
    report.value = problem ? chapel.UTF8ToString(problem) : "";
    return !problem;
  }

  function draw(time) {
    requested = false;
    if (lost) return;
    if (lastTime !== null && play.checked) seconds += (time - lastTime) / 1000;
    lastTime = play.checked ? time : null;
    const width = clamp(Math.round(canvas.clientWidth * devicePixelRatio), 16, 1920);
    if (canvas.width !== width) [canvas.width, canvas.height] = [width, Math.round((width * 9) / 16)];
    chapel._chapel_pose(seconds, view.yaw, view.pitch, view.zoom, radians(turn), radians(size));
    const drew = succeeded(chapel._chapel_draw(canvas.width, canvas.height, Number(pass.value),
                                               path.selectedIndex, technique.selectedIndex));
    canvas.dispatchEvent(new Event("drawn"));
    if (drew && play.checked) redraw();
  }

  function redraw() {
    if (!requested) requestAnimationFrame(draw);
    requested = true;
  }

  if (!succeeded(chapel._chapel_load())) return;
  form.addEventListener("input", redraw);
  addEventListener("resize", redraw);
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    if (!event.buttons) return;
    view.yaw -= event.movementX / 200;
    view.pitch = clamp(view.pitch + event.movementY / 200, -0.1, 1);
    redraw();
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    view.zoom = clamp(view.zoom * 1.1 ** Math.sign(event.deltaY), 0.2, 3);
    redraw();
  }, { passive: false });
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks the browser to restore it
    lost = true;
    chapel._chapel_release();
    report.value = "The browser has taken the graphics context away; waiting for it.";
  });
  canvas.addEventListener("webglcontextrestored", () => {
    lost = false;
    redraw();
  });
  redraw();
}

createChapel().then(run, (error) => (report.value = `The program did not load: ${error}`));
