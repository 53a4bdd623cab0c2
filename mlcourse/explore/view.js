
// The browser's half of view.FrameView. It follows picture.js.

const REACH = 4; // stops on either side of a control that is in use, whose frames are fetched
const AT_ONCE = 4; // requests on their way; a jump never waits behind more
const SLOW = 0.15; // seconds for a frame, above which only one is fetched ahead
const MOST_KEPT = 120;
const SETTLED = 1000; // milliseconds after a move, when the saved output follows it
const PATIENCE = 2000;

const keyOf = (settings) =>
  JSON.stringify(settings, (_, part) => (typeof part === "number" ? part.toPrecision(10) : part));

// One slider, menu or canvas, seen through its ipywidgets model.
class Control {
  constructor(model) {
    this.model = model;
    this.labels = model.get("_options_labels");
    this.trait = this.labels ? "index" : "value";
    const [min, max, step] = ["min", "max", "step"].map((name) => model.get(name));
    this.range = this.labels ? [0, this.labels.length - 1, 1] : step && [min, max, step];
  }

  get setting() {
    return this.model.get(this.trait);
  }

  // The setting some stops away from the nearest, or undefined past either end.
  stop(away, from = this.setting) {
    if (!this.range) return undefined;
    const [min, max, step] = this.range;
    const place = Math.round((from - min) / step) + away;
    const setting = Number((min + place * step).toPrecision(12));
    return place < 0 || setting > max + step / 2 ? undefined : Math.abs(setting) < step / 1e6 ? 0 : setting;
  }

  // A typed number goes to the nearest stop. ipywidgets would leave it in the readout.
  accept(readout) {
    const typed = readout.textContent.trim();
    let setting = this.stop(0);
    if (this.labels) {
      const gaps = this.labels.map((label) => (label === typed ? -1 : Math.abs(label - parseFloat(typed))));
      const nearest = Math.min(...gaps.filter(Number.isFinite));
      if (Number.isFinite(nearest)) setting = gaps.indexOf(nearest);
      readout.textContent = this.labels[setting];
    }
    if (setting === undefined) return;
    this.model.set(this.trait, setting);
    this.model.save_changes();
  }
}

// The frames that this browser has, and its requests for more.
class Frames {
  constructor(model, controls) {
    Object.assign(this, { model, controls, kept: new Map(), asked: new Set(), views: new Set() });
    this.active = undefined; // the control that is in use; until there is one, nothing is fetched
    this.isSlow = false;
    model.on("msg:custom", (message, buffers) => this.receive(message, buffers?.[0]));
    controls.forEach((control, position) =>
      control.model.on(`change:${control.trait}`, () => this.moved(position)),
    );
  }

  get settings() {
    return this.controls.map((control) => control.setting);
  }

  get scale() {
    return window.devicePixelRatio > 1.2 ? 2 : 1;
  }

  moved(position) {
    this.use(position);
    clearTimeout(this.keeping);
    if (inJupyterLab()) this.keeping = setTimeout(() => this.model.send({ keep: true }), SETTLED);
  }

  use(position) {
    this.active = position;
    this.refresh();
  }

  async receive(message, picture) {
    if (message.progress) return this.say(`Fitting: ${message.progress.join(" of ")}`);
    const key = keyOf(message.settings);
    const source = picture && URL.createObjectURL(new Blob([picture], { type: "image/webp" }));
    const frame = { ...message, image: source && (await Picture.load(source)) };
    this.asked.delete(key);
    this.isSlow = message.seconds > SLOW * message.scale ** 2;
    this.forget(key);
    this.kept.set(key, frame);
    if (this.kept.size > MOST_KEPT) this.forget(this.kept.keys().next().value);
    this.refresh();
  }

  forget(key) {
    if (this.kept.get(key)?.image) URL.revokeObjectURL(this.kept.get(key).image.src);
    this.kept.delete(key);
  }

  say(why) {
    for (const view of this.views) {
      view.shown = undefined;
      view.picture.wait(why);
    }
  }

  refresh() {
    if (!this.views.size) return;
    const frame = this.kept.get(keyOf(this.settings));
    if (frame) {
      clearTimeout(this.worry);
      this.worry = undefined;
    }
    if (frame?.error) {
      this.say(frame.error);
    } else if (frame) {
      for (const view of this.views) {
        if (view.shown !== frame) view.picture.show((view.shown = frame));
      }
    } else if (this.worry === undefined) {
      this.say("");
      const why = "Waiting for the kernel. If it has stopped, run this cell again.";
      this.worry = setTimeout(() => this.isFitting() || this.say(why), PATIENCE);
    }
    this.fetch(frame);
  }

  isFitting() {
    return [...this.views].some((view) => view.picture.part("waiting").textContent);
  }

  // A missing picture comes first, small so that it comes quickly. Then its neighbours come.
  fetch(current) {
    const room = (most) => this.asked.size < most;
    if (!current) return room(this.isSlow ? 2 : AT_ONCE + 1) && this.ask(this.settings, 1);
    const inView = [...this.views].some((view) => view.isInView);
    for (const settings of [...(inView ? [this.settings] : []), ...this.neighbours()]) {
      const kept = this.kept.get(keyOf(settings));
      if (room(this.isSlow ? 1 : AT_ONCE) && !(kept?.scale >= this.scale)) this.ask(settings, this.scale);
    }
  }

  ask(settings, scale) {
    if (this.asked.has(keyOf(settings))) return;
    this.asked.add(keyOf(settings));
    this.model.send({ settings, scale });
  }

  *neighbours() {
    if (this.active === undefined || this.model.get("about").costly[this.active]) return;
    for (let away = 1; away <= (this.isSlow ? 1 : REACH); away++) {
      for (const setting of [away, -away].map((by) => this.controls[this.active].stop(by))) {
        if (setting !== undefined) yield this.settings.map((now, at) => (at === this.active ? setting : now));
      }
    }
  }
}

function inJupyterLab() {
  return Boolean(document.querySelector("#jupyter-config-data") && document.querySelector(".jp-NotebookPanel"));
}

// Keep the widget over its still picture, wherever that is put, until the kernel goes.
async function coverStills(model) {
  const { id, box } = model.get("about");
  const manager = model.widget_manager;
  const boxModel = await manager.get_model(box);
  const covers = new Map();

  async function cover(panel) {
    const host = document.createElement("div");
    host.className = "jp-OutputArea-output mlcourse-live";
    covers.set(panel, { host });
    const view = await manager.create_view(boxModel);
    if (!covers.has(panel) || !panel.isConnected) return covers.delete(panel), view.remove();
    covers.get(panel).view = view;
    const widget = view.luminoWidget ?? view.pWidget;
    widget.constructor.attach(widget, panel.appendChild(host));
  }

  const stills = document.getElementsByClassName(`mlcourse-still-${id}`);
  let isAlive = true;
  function look() {
    if (!isAlive) return;
    for (const still of stills) {
      const panel = still.closest(".jp-OutputArea-child");
      if (panel && !covers.has(panel)) cover(panel);
    }
  }
  let isDue = false;
  const watcher = new MutationObserver(() => {
    if (!isDue) requestAnimationFrame(() => ((isDue = false), look()));
    isDue = true;
  });

  function uncover() {
    isAlive = false;
    watcher.disconnect();
    for (const { host } of covers.values()) host.remove();
    covers.clear();
  }
  boxModel.on("comm:close destroy", uncover);
  manager.kernel?.disposed.connect(uncover);
  manager.kernel?.statusChanged.connect((_, status) => /restarting|dead/.test(status) && uncover());

  watcher.observe(document.body, { childList: true, subtree: true });
  look();
  model.send({ keep: true });
}

export default () => {
  let ready;

  function initialize({ model }) {
    // Not awaited: the box that holds this widget cannot be made until this has returned.
    ready = (async () => {
      const ids = model.get("about").controls;
      const models = await Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
      const frames = new Frames(model, models.map((each) => new Control(each)));
      await frames.receive(model.get("first"), model.get("first").picture);
      frames.isSlow = false; // the first frame paid for the background too
      return frames;
    })();
    if (inJupyterLab()) coverStills(model);
  }

  async function render({ model, el }) {
    const frames = await ready;
    const view = { picture: new Picture(el, model.get("about")), isInView: false };
    const listening = new AbortController();
    const within = (event) =>
      el.closest(".mlcourse-explorer")?.contains(event.target) &&
      event.target.closest?.("[class*=mlcourse-control-]")?.className.match(/mlcourse-control-(\d+)/);
    const on = (type, act) =>
      document.addEventListener(type, (event) => within(event) && act(Number(within(event)[1]), event), {
        capture: true,
        signal: listening.signal,
      });

    on("pointerover", (position) => frames.use(position));
    on("focusin", (position) => frames.use(position));
    const typed = (position, { target }) =>
      target.matches(".widget-readout") && setTimeout(() => frames.controls[position].accept(target));
    on("focusout", typed);
    on("keydown", (position, event) => event.key === "Enter" && typed(position, event));

    const sight = new IntersectionObserver((entries) => {
      view.isInView = entries.at(-1).isIntersecting;
      frames.refresh();
    });
    sight.observe(el);
    frames.views.add(view);
    frames.refresh();
    return () => (frames.views.delete(view), sight.disconnect(), listening.abort());
  }

  return { initialize, render };
};
