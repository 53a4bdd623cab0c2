// Replay an explorer's stored frames as its slider moves, in the view of picture.js.

const players = new WeakMap();

function playerOf(slider) {
  if (!players.has(slider)) {
    const frames = JSON.parse(slider.dataset.frames);
    const loading = frames.map(async (frame) => ({ ...frame, image: await Picture.load(frame.src) }));
    players.set(slider, { loading });
  }
  return players.get(slider);
}

function pictureOf(slider) {
  const player = playerOf(slider);
  if (!player.picture) {
    const still = slider.closest(".picture").querySelector(".mlcourse-picture");
    const about = { alt: still.querySelector("img").alt, note: still.querySelector(".note").textContent };
    player.picture = new Picture(document.createElement("div"), about);
    player.picture.root.replaceChildren(...still.children, player.picture.part("waiting"));
    still.replaceWith(player.picture.root);
  }
  return player.picture;
}

// Frames are fetched only for a reader who reaches for the slider.
for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => target.dataset?.frames && playerOf(target));
}

document.addEventListener("input", async ({ target }) => {
  if (!target.dataset.frames) return;
  const place = target.value;
  const label = JSON.parse(target.dataset.labels)[place];
  target.closest(".picture").querySelector("output").value = label;
  target.setAttribute("aria-valuetext", label);
  pictureOf(target).wait();
  const frame = await playerOf(target).loading[place];
  if (target.value === place) pictureOf(target).show(frame);
});
