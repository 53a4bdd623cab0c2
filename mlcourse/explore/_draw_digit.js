// The browser's half of Canvas, in _draw_digit.py. A stroke is a list of [x, y], each from 0 to 1.
const SIDE = 200;

function render({ model, el }) {
  el.innerHTML = `
    <div class="mlcourse-drawing" style="display: flex; gap: 12px; align-items: end; padding: 4px">
      <canvas width="${2 * SIDE}" height="${2 * SIDE}" role="img" aria-label="Draw a digit here"
        style="width: ${SIDE}px; height: ${SIDE}px; flex: none; background: white;
               outline: 1px solid #888; cursor: crosshair; touch-action: none"></canvas>
      <button type="button" class="jupyter-button">Clear</button>
    </div>`;
  const canvas = el.querySelector("canvas");
  const pen = canvas.getContext("2d");
  let stroke = null; // the one being drawn

  const finished = () => (model.get("is_example") ? [] : model.get("value"));

  function paint() {
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.strokeStyle = model.get("is_example") && !stroke ? "#999" : "#222";
    pen.lineWidth = 12;
    pen.lineCap = pen.lineJoin = "round";
    for (const points of stroke ? [...finished(), stroke] : model.get("value")) {
      pen.beginPath();
      // The first point twice, so that a tap leaves a dot.
      for (const [x, y] of [points[0], ...points]) pen.lineTo(x * canvas.width, y * canvas.height);
      pen.stroke();
    }
  }

  function extend(event) {
    const box = canvas.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    stroke.push(at.map((share) => Math.min(1, Math.max(0, share))));
    paint();
  }

  function send(strokes) {
    stroke = null;
    model.set("is_example", false);
    model.set("value", strokes);
    model.save_changes();
    paint();
  }

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    stroke = [];
    extend(event);
  };
  canvas.onpointermove = (event) => {
    if (stroke && event.isPrimary) extend(event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (stroke && event.isPrimary) send([...finished(), stroke]);
  };
  el.querySelector("button").onclick = () => send([]);

  model.on("change:value", paint);
  paint();
}

export default { render };
