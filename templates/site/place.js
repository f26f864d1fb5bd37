// Keeps the reader's place. A browser remembers it in pixels, but a page's height changes with the language, and as
// its types come into view and are laid out. So a place here is an element, and how far down the window it stands.
(() => {
  /** @typedef {{id: string, top: number}} Place */

  /** Types that come into view are laid out over a few frames, and each of them can move the page. */
  const FRAMES_TO_SETTLE = 20;
  const PAUSE_BEFORE_SAVING_MS = 150;
  const landmarks = document.querySelectorAll("main, main [id]");
  let framesLeft = 0;
  let saving = 0;
  /** @type {Place | undefined} */
  let held;

  const headerBottom = () => Math.max(document.querySelector("header")?.getBoundingClientRect().bottom ?? 0, 0);

  /** The target of the address if it is in view, else the last element that starts above what can be seen. */
  function currentPlace() {
    if (framesLeft > 0) {
      return held;
    }
    const [target, edge] = [document.querySelector(":target"), headerBottom()];
    const top = target?.getBoundingClientRect().top ?? -1;
    if (target && top >= edge && top < window.innerHeight) {
      return { id: target.id, top };
    }
    let [low, high] = [0, landmarks.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      [low, high] = landmarks[middle].getBoundingClientRect().top <= edge ? [middle, high] : [low, middle];
    }
    return landmarks[low] && { id: landmarks[low].id, top: landmarks[low].getBoundingClientRect().top };
  }

  function step() {
    const element = held ? document.getElementById(held.id) : null;
    if (held && element) {
      window.scrollBy(0, element.getBoundingClientRect().top - held.top);
    } else {
      document.querySelector(":target")?.scrollIntoView();
    }
  }

  function settle() {
    if (framesLeft > 0) {
      step();
      framesLeft -= 1;
      requestAnimationFrame(settle);
    }
  }

  /** @param {Place | undefined} place With none, the target of the address is brought into view. */
  function goTo(place) {
    const isSettling = framesLeft > 0;
    [held, framesLeft] = [place, FRAMES_TO_SETTLE];
    step();
    if (!isSettling) {
      requestAnimationFrame(settle);
    }
  }

  /** @param {Place | undefined} place */
  function save(place) {
    clearTimeout(saving);
    history.replaceState({ place }, "");
  }

  history.scrollRestoration = "manual";
  for (const arrival of ["pageshow", "popstate"]) {
    window.addEventListener(arrival, () => goTo(history.state?.place));
  }
  for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    window.addEventListener(gesture, () => {
      framesLeft = 0;
    });
  }
  window.addEventListener("scroll", () => {
    clearTimeout(saving);
    saving = window.setTimeout(() => save(currentPlace()), PAUSE_BEFORE_SAVING_MS);
  });
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link) {
      save(link.href === location.href ? undefined : currentPlace());
    }
  });
  document.addEventListener("language-leaving", () => {
    held = currentPlace();
  });
  document.addEventListener("language-chosen", () => goTo(held));
  goTo(history.state?.place);
})();
