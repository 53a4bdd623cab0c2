// Passes the keys that are pressed on the marking screen to the kernel.
const KEYS = /^([0-9n]|ArrowLeft|ArrowRight|Enter)$/;

function render({ model, el }) {
  const listening = new AbortController();

  function attach() {
    const screen = el.closest(".mlcourse-marking");
    if (!screen) return listening.signal.aborted || requestAnimationFrame(attach);
    screen.tabIndex = 0;
    screen.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take a digit for a heading
    const early = { signal: listening.signal, capture: true }; // a text box keeps its keys to itself
    screen.addEventListener("keydown", (event) => press(screen, event), early);
    screen.focus({ preventScroll: true });
  }

  function press(screen, event) {
    const typing = event.target.matches("textarea, select, input:not([type=checkbox])");
    if (event.key === "Escape") {
      screen.focus({ preventScroll: true });
    } else if (typing || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (event.key === "Enter" && event.target.matches("button, summary")) {
      return;
    } else if (event.key === "c") {
      [...screen.querySelectorAll("textarea")].find((box) => box.offsetParent)?.focus();
    } else if (KEYS.test(event.key)) {
      screen.focus({ preventScroll: true }); // a control that has the focus may be hidden next
      model.send(event.key);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  attach();
  return () => listening.abort();
}

export default { render };
