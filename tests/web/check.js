// Uses the chapel's page as a visitor would, then canvas.c, and posts the verdict to the server.
"use strict";
const SOFT = 0, VOLUME = 6;
const next = (target, name) => new Promise((done) => target.addEventListener(name, done, { once: true }));
const notes = [];

function expect(condition, claim) {
  if (!condition) throw new Error(`not so: ${claim}`);
}

// The mean green of each 4 x 4 pixels: rasterisers disagree on leaves and bars a pixel wide.
function blocksOf(image) {
  const columns = image.width >> 2, rows = image.height >> 2;
  const copy = new OffscreenCanvas(image.width, image.height).getContext("2d");
  copy.drawImage(image, 0, 0);
  const pixels = copy.getImageData(0, 0, 4 * columns, 4 * rows).data, blocks = Array(columns * rows).fill(0);
  for (let y = 0; y < 4 * rows; y++)
    for (let x = 0; x < 4 * columns; x++)
      blocks[(y >> 2) * columns + (x >> 2)] += pixels[4 * (4 * columns * y + x) + 1] / 16;
  return blocks;
}

const shareOf = (blocks, test) => blocks.filter(test).length / blocks.length;
const shareDiffering = (a, b) => shareOf(a, (green, i) => Math.abs(green - b[i]) > 64);

async function loseAndRestore(canvas, whileLost) {
  const switcher = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  const lost = next(canvas, "webglcontextlost");
  switcher.loseContext();
  await lost;
  await new Promise((done) => setTimeout(done)); // the event must end first
  whileLost();
  switcher.restoreContext();
  await next(canvas, "webglcontextrestored");
}

async function checkChapel() {
  const frame = Object.assign(document.createElement("iframe"), { src: "index.html", width: 430, height: 600 });
  document.body.append(frame);
  await next(frame, "load");
  const page = frame.contentDocument, canvas = page.querySelector("canvas"), form = page.querySelector("form");
  form.elements.play.checked = false;

  // The canvas can be read only until the frame ends.
  const nextPicture = () => new Promise((done) =>
    canvas.addEventListener("drawn", () => done(blocksOf(canvas)), { once: true }));

  async function pictureWith(settings) {
    for (const [name, value] of Object.entries(settings)) form.elements[name].value = value;
    form.dispatchEvent(new Event("input"));
    const picture = await nextPicture();
    expect(!page.querySelector("output").value, `no error, but ${page.querySelector("output").value}`);
    return picture;
  }

  function expectDifference(what, a, b, least, most) {
    const share = shareDiffering(a, b);
    notes.push(`${what}: ${(100 * share).toFixed(2)}% of blocks differ`);
    expect(share >= least && share <= most, notes.at(-1));
  }

  const lit = await pictureWith({});
  const mask = await pictureWith({ pass: 1 });
  expect(shareOf(mask, (green) => green < 64) > 0.05, "some of the picture is in shadow");
  expectDifference("the scene and its shadows", lit, mask, 0.2, 1);
  for (const path of ["forward", "mask"]) {
    const image = await fetch(`native.png?${canvas.width}x${canvas.height}+${path}`);
    const native = blocksOf(await createImageBitmap(await image.blob()));
    expectDifference(`${path}, beside the program's`, await pictureWith({ path }), native, 0, 0.01);
  }
  expectDifference("smoothies", await pictureWith({ technique: "smoothies" }), mask, 0, 0.1);
  expectDifference("a turned sun", await pictureWith({ technique: "soft", turn: 60 }), mask, 0.1, 1);
  await pictureWith({ turn: 0 });
  await loseAndRestore(canvas, () => {});
  expectDifference("after a lost context", await pictureWith({}), mask, 0, 0.01);
  canvas.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX: 80 }));
  expectDifference("after a drag", await nextPicture(), mask, 0.1, 1);
  frame.remove();
}

async function checkCanvas(antialias, stencil) {
  const canvas = Object.assign(document.createElement("canvas"), { id: "plane" });
  const messages = [];
  document.body.append(canvas);
  const program = await createCanvas({ printErr: (text) => messages.push(text) });
  program._canvas_open(antialias, stencil);
  for (let cycle = 0; cycle < 2; cycle++) {
    for (const technique of [SOFT, SOFT, SOFT, VOLUME]) {
      const problem = program.UTF8ToString(program._canvas_draw(technique));
      expect(!problem, `antialias ${antialias}, stencil ${stencil}, technique ${technique}: ${problem}`);
    }
    await loseAndRestore(canvas, () => expect(program._canvas_close(), "a lost context is noticed"));
  }
  expect(messages.length === 2 && messages.every((text) => text.includes("lost")), `only the losses are logged: ${messages}`);
  canvas.remove();
}

async function checkAll() {
  console.log("the check has begun");
  for (const antialias of [false, true])
    for (const stencil of [false, true]) await checkCanvas(antialias, stencil);
  await checkChapel();
}

checkAll().then(() => "passed", (error) => `failed: ${error.message}`)
  .then((verdict) => new Promise((done) => setTimeout(done, 2000, verdict))) // for late messages
  .then((verdict) => fetch("verdict", { method: "POST", body: [...notes, verdict].join("\n") }));
