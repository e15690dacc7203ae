// Fills the page from the JSON in #report. Its text goes in through textContent alone.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const results = report.results;
const techniques = [...new Set(results.map((result) => result.technique))];
const PALETTE = ["#ffcc66", "#f2777a", "#c39be8", "#6fb3f2", "#63d2c6", "#a5d46f", "#d9d4c8"];
const DOT_RADII = { low: 3.5, medium: 5, high: 6.5 };
const colorOf = (technique) => PALETTE[techniques.indexOf(technique) % PALETTE.length];
const nameOf = (result) => `${result.technique}, ${result.quality}`;

function add(parent, tag, attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function makeChoice(element, result) {
  element.dataset.choice = nameOf(result);
  element.onclick = () => choose(result);
  element.onkeydown = (event) => event.key === "Enter" && choose(result);
}

function fillTable() {
  for (const result of results) {
    const row = add(byId("rows"), "tr", { tabindex: 0 });
    const shares = ["wrong", "acne", "leak", "away"].map((key) => `${result[key].toFixed(3)}%`);
    add(row, "td", { style: `color: ${colorOf(result.technique)}` }, result.technique);
    for (const text of [result.quality, result.rmse.toFixed(4), ...shares,
                        result.shadow_ms.toFixed(1)]) add(row, "td", {}, text);
    makeChoice(row, result);
  }
}

// A linear axis that takes in zero and all the values, with round ticks, between two pixels.
function axis(values, from, to) {
  const least = Math.min(0, ...values), most = Math.max(1e-4, ...values);
  const rough = (most - least) / 6, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.floor(least / step), steps = Math.ceil(most / step) - first;
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => +((first + i) * step).toPrecision(6)),
    at: (value) => from + ((to - from) * (value / step - first)) / steps,
  };
}

function drawPlot() {
  const plot = byId("plot"), [left, right, top, bottom] = [44, 470, 22, 262];
  const x = axis(results.map((result) => result.shadow_ms), left, right);
  const y = axis(results.map((result) => result.rmse), bottom, top);
  for (const tick of x.ticks) {
    add(plot, "line", { x1: x.at(tick), x2: x.at(tick), y1: top, y2: bottom });
    add(plot, "text", { x: x.at(tick), y: bottom + 15, "text-anchor": "middle" }, tick);
  }
  for (const tick of y.ticks) {
    add(plot, "line", { x1: left, x2: right, y1: y.at(tick), y2: y.at(tick) });
    add(plot, "text", { x: left - 6, y: y.at(tick) + 4, "text-anchor": "end" }, tick);
  }
  add(plot, "text", { x: right, y: bottom + 32, "text-anchor": "end" }, "shadow time, ms a frame");
  add(plot, "text", { x: left - 6, y: top - 12, "text-anchor": "end" }, "rmse");
  techniques.forEach((technique, i) => {
    const own = results.filter((result) => result.technique === technique);
    const points = own.map((result) => [x.at(result.shadow_ms), y.at(result.rmse)]);
    const fill = colorOf(technique);
    add(plot, "polyline", { points: points.join(" "), stroke: fill });
    add(plot, "text", { x: right + 18, y: top + 8 + 17 * i, style: `fill: ${fill}` }, technique);
    own.forEach((result, k) => {
      const [cx, cy] = points[k];
      const dot = add(plot, "circle", { cx, cy, r: DOT_RADII[result.quality], fill });
      add(dot, "title", {}, nameOf(result));
      makeChoice(dot, result);
    });
  });
}

async function pixelsOf(source) {
  const image = Object.assign(new Image(), { src: source });
  await new Promise((resolve) => (image.onload = resolve));
  const context = new OffscreenCanvas(report.width, report.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, report.width, report.height).data;
}

const truthPixels = pixelsOf(report.truth), scoredPixels = pixelsOf(report.scored);

// An error of a third is drawn at full brightness. Of the channels, the worst one counts.
async function errorMap(result) {
  const TOO_LIGHT = [255, 120, 48], TOO_DARK = [60, 150, 255], UNSCORED = 48, GAIN = 3 / 255;
  const [got, want, scored] = await Promise.all([pixelsOf(result.image), truthPixels, scoredPixels]);
  const map = new ImageData(report.width, report.height);
  for (let i = 0; i < got.length; i += 4) {
    let error = 0;
    for (let k = i; k < i + 3; k++)
      if (Math.abs(got[k] - want[k]) > Math.abs(error)) error = got[k] - want[k];
    const color = error > 0 ? TOO_LIGHT : TOO_DARK, share = Math.min(1, GAIN * Math.abs(error));
    for (let k = 0; k < 3; k++) map.data[i + k] = scored[i] ? color[k] * share : UNSCORED;
    map.data[i + 3] = 255;
  }
  return map;
}

async function choose(result) {
  byId("chosen").textContent = nameOf(result);
  byId("result").src = result.image;
  for (const element of document.querySelectorAll("[data-choice]"))
    element.classList.toggle("chosen", element.dataset.choice === nameOf(result));
  const map = await errorMap(result);
  if (byId("chosen").textContent === nameOf(result))
    byId("errors").getContext("2d").putImageData(map, 0, 0);
}

document.title = `${report.scene}: gnomon compare`;
byId("scene").textContent = report.scene;
byId("setting").textContent = [
  `${report.width} \u00d7 ${report.height}`,
  report.animation === null ? "at rest" : `${report.animation} at ${+report.time.toFixed(3)} s`,
  report.renderer,
].join(" \u00b7 ");
byId("truth").src = report.truth;
Object.assign(byId("errors"), { width: report.width, height: report.height });
byId("split").oninput = ({ target }) => byId("wipe").style.setProperty("--split", `${target.value}%`);
fillTable();
drawPlot();
choose(results.find((result) => result.quality === "medium") || results[0]);
