// An explorer's picture with its words, in a notebook and on the site alike. They change together.

class Picture {
  constructor(parent, { alt, note }) {
    this.alt = alt;
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "mlcourse-picture";
    this.root.innerHTML = `
      <div role="status" aria-atomic="true"><b class="headline"></b> <span class="details"></span></div>
      <div class="frame"></div><p class="note"></p><p class="waiting" role="status"></p>`;
    this.part("note").textContent = note ?? "";
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  // A frame has a headline, details, a width and height, and an image that has been decoded.
  show(frame) {
    const image = frame.image.isConnected ? frame.image.cloneNode() : frame.image;
    Object.assign(image, { alt: this.alt, width: frame.width, height: frame.height });
    for (const name of ["headline", "details"]) {
      if (this.part(name).textContent !== frame[name]) this.part(name).textContent = frame[name];
    }
    this.part("frame").replaceChildren(image);
    this.part("waiting").textContent = "";
    this.root.removeAttribute("aria-busy");
  }

  // Fade what is showing, since it is no longer what the controls say.
  wait(why = "") {
    this.root.setAttribute("aria-busy", "true");
    this.part("waiting").textContent = why;
  }

  static async load(source) {
    const image = Object.assign(new Image(), { src: source });
    await image.decode().catch(() => {});
    return image;
  }
}
