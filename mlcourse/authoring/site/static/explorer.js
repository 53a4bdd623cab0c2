// Replay an explorer's stored frames as its slider moves.

const fetched = new WeakMap();

function prefetch({ target }) {
  if (!target.dataset?.frames || fetched.has(target)) return;
  const sources = JSON.parse(target.dataset.frames);
  fetched.set(target, sources.map((src) => Object.assign(new Image(), { src })));
}

// Frames are fetched only for a reader who reaches for the slider.
document.addEventListener("pointerover", prefetch);
document.addEventListener("focusin", prefetch);

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.frames) return;
  const picture = target.closest(".picture");
  const label = JSON.parse(target.dataset.labels)[target.value];
  picture.querySelector("img").src = JSON.parse(target.dataset.frames)[target.value];
  picture.querySelector("output").value = label;
  target.setAttribute("aria-valuetext", label);
});
