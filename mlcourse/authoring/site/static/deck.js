// Deal a lesson's paragraphs, code and outputs onto slides, measuring each so that it fits.

const SMALLEST = 0.7; // what is still too tall at this scale scrolls
const upright = innerHeight > innerWidth;
const width = upright ? 600 : 1280;
const height = upright ? Math.round((width * (innerHeight - 60)) / innerWidth) : 720;

const overflows = (slide) => slide.scrollHeight > slide.clientHeight;
const isHeading = (block) => /^H[1-6]$/.test(block.tagName);

// Code that only draws a picture stays on the lesson's page. (.nf marks a function's definition.)
const onlyDraws = (cell) =>
  cell.querySelector(".picture") && !cell.querySelector(".nf, .output:not(:has(.picture))");

// The lesson in reading order, with code and each of its outputs as separate blocks.
function blocks(parent) {
  return [...parent.children].flatMap((child) => {
    if (child.matches("section, .cell, .cell_output")) return blocks(child);
    if (child.matches(".cell_input") && onlyDraws(parent)) return [];
    return child.matches(".page-note, span:empty") ? [] : [child];
  });
}

// A block stays with the one before it if they fit together: a formula or list with the sentence
// that leads to it, and an output with its code.
const followsOn = (block) => block.matches(".math-wrapper, .math, ul, ol, .output");

// What the audience is to predict must not be on the slide that asks them.
const givesAway = (block) =>
  block.querySelector(".control") || block.querySelector("strong")?.textContent === "Notice";

function shrink(slide) {
  const parts = [...slide.children].slice(1);
  const spills = () => overflows(slide) || slide.scrollWidth > slide.clientWidth;
  for (let zoom = 0.95; spills() && zoom > SMALLEST - 0.01; zoom -= 0.05) {
    for (const part of parts) part.style.zoom = zoom;
  }
}

// Cut a list, table or piece of code that is too long for a whole slide, and return the rest.
function cut(block, slide) {
  const rowsOf = (part) => (part.matches("ul, ol") ? part : part.querySelector("tbody, pre"));
  const rows = rowsOf(block);
  if (!rows || block.querySelector("table ~ table, div ~ div table, [rowspan]")) return null;
  if (rows.matches("pre") && !rows.querySelector("div")) {
    rows.innerHTML = rows.innerHTML.replace(/.*\n/g, "<div>$&</div>");
  }
  const rest = block.cloneNode(true);
  rowsOf(rest).replaceChildren();
  while (overflows(slide) && rows.children.length > 1) rowsOf(rest).prepend(rows.lastElementChild);
  if (block.matches("ol")) rest.start = block.start + rows.children.length;
  return rowsOf(rest).children.length ? rest : null;
}

function deal(lesson, deck) {
  let slide;
  let heading = document.createElement("h2");
  const filled = () => slide.children.length - 1;
  const open = (...contents) => {
    slide = deck.appendChild(document.createElement("section"));
    slide.append(heading.cloneNode(true), ...contents);
  };
  open();
  for (const block of blocks(lesson)) {
    if (isHeading(block)) {
      if (!filled()) slide.remove();
      heading = block;
      open();
      continue;
    }
    if (filled() && givesAway(block)) open();
    const before = slide.lastElementChild;
    slide.append(block);
    if (overflows(slide) && filled() > 1) {
      const [full, hasCompany] = [slide, filled() > 2];
      open(block);
      if (followsOn(block) && hasCompany) {
        block.before(before);
        if (overflows(slide)) full.append(before);
      }
    }
    for (let rest = block; overflows(slide) && (rest = cut(rest, slide)); ) open(rest);
    shrink(slide);
  }
}

// MathJax breaks no lines, so a formula wider than the slide is scaled down.
function narrow(lesson) {
  for (const formula of lesson.querySelectorAll("mjx-container[display] > mjx-math")) {
    const share = formula.parentElement.clientWidth / formula.offsetWidth;
    if (share < 1) formula.style.fontSize = `${98 * Math.max(share, SMALLEST)}%`;
  }
}

addEventListener("load", async () => {
  const lesson = document.getElementById("lesson");
  document.body.style.setProperty("--width", `${width}px`);
  document.body.style.setProperty("--height", `${height}px`);
  await MathJax.startup.promise;
  lesson.getBoundingClientRect(); // a layout makes the browser ask for the fonts
  await document.fonts.ready;

  for (const link of lesson.querySelectorAll("a[href^='#']")) {
    link.href = document.querySelector(".back").href + link.hash;
  }
  narrow(lesson);
  const deck = document.querySelector(".slides");
  deal(lesson, deck);
  lesson.remove();
  for (const part of deck.querySelectorAll(".control, .output, .math")) {
    // Dragging a slider, or something that scrolls sideways, must not turn the slide.
    const drags = part.matches(".control") || part.scrollWidth > part.clientWidth;
    part.toggleAttribute("data-prevent-swipe", drags);
  }
  for (const slide of deck.children) slide.toggleAttribute("data-prevent-swipe", overflows(slide));
  Reveal.initialize({
    width,
    height,
    hash: true,
    center: false,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
  });
});

// Give the arrow keys back to the deck once a slider has been dragged.
document.addEventListener("pointerup", ({ target }) => target.dataset?.frames && target.blur());
