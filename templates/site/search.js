// The search box and its list of results. Focus stays in the box, and the arrow keys choose among them.
(() => {
  /** More are added as the reader nears the end of the list. */
  const ROWS_AT_A_TIME = 40;
  const { root = "" } = document.documentElement.dataset;
  const input = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const list = /** @type {HTMLElement} */ (document.getElementById("results"));
  const status = Object.assign(document.createElement("p"), { id: "search-status", role: "status" });
  const panel = Object.assign(document.createElement("div"), { className: "found", hidden: true });
  /** @type {"unasked" | "loading" | "ready" | "failed"} */
  let index = "unasked";
  /** @type {Found[]} */
  let results = [];
  let selected = 0;

  // The index of properties is large, so only those who search load it.
  function loadIndex() {
    if (index === "loading" || index === "ready") {
      return;
    }
    index = "loading";
    const script = Object.assign(document.createElement("script"), { src: `${root}properties.js` });
    for (const outcome of ["load", "error"]) {
      script.addEventListener(outcome, () => {
        // A damaged file loads too, and defines nothing.
        index = window.properties ? "ready" : "failed";
        script.remove();
        if (!panel.hidden) {
          update();
        }
      });
    }
    document.head.append(script);
  }

  function statusText() {
    if (!window.members) {
      return "The search could not be loaded. Reload the page to try again.";
    }
    if (index === "loading") {
      return "Still loading the properties…";
    }
    if (index === "failed") {
      return "The properties could not be loaded, so only resources and functions were searched. Type to try again.";
    }
    return ["Nothing has that name.", "1 result"][results.length] ?? `${results.length} results`;
  }

  /**
   * @param {Found} result
   * @param {number} position
   */
  function row({ member, path, anchor, variable }, position) {
    const href = root + member.path + (anchor ? `#${anchor}` : "");
    const link = Object.assign(document.createElement("a"), { href, id: `result-${position}`, role: "option" });
    link.tabIndex = -1;
    const names = [member.name, ...path].map(window.spell);
    const parts = {
      strong: variable ?? names.at(-1),
      small: variable ? "variable" : path.length > 0 ? "property" : member.kind,
      span: path.length > 0 ? names.slice(0, variable ? undefined : -1).join(" › ") : window.spell(member.summary),
    };
    for (const [tag, textContent] of Object.entries(parts)) {
      link.append(Object.assign(document.createElement(tag), { textContent }));
    }
    return link;
  }

  function addRows() {
    const shown = list.children.length;
    list.append(...results.slice(shown, shown + ROWS_AT_A_TIME).map((result, at) => row(result, shown + at)));
  }

  /** @param {boolean} isOpen */
  function open(isOpen) {
    panel.hidden = !isOpen;
    input.setAttribute("aria-expanded", String(isOpen));
  }

  /** @param {number} position */
  function select(position) {
    if (position >= list.children.length) {
      addRows();
    }
    list.children[selected]?.setAttribute("aria-selected", "false");
    selected = (position + list.children.length) % Math.max(list.children.length, 1);
    list.children[selected]?.setAttribute("aria-selected", "true");
    list.children[selected]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", list.children[selected]?.id ?? "");
  }

  function update() {
    const text = input.value.trim();
    results = text ? window.findInReference(text) : [];
    status.textContent = statusText();
    list.replaceChildren();
    open(text !== "");
    select(0);
  }

  list.replaceWith(panel);
  panel.append(status, Object.assign(list, { hidden: false, tabIndex: -1 }));
  for (const event of ["focus", "input"]) {
    input.addEventListener(event, () => {
      loadIndex();
      update();
    });
  }
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (panel.hidden) {
        update();
      } else {
        select(selected + (event.key === "ArrowDown" ? 1 : -1));
      }
    } else if (event.key === "Enter" && !panel.hidden) {
      list.querySelectorAll("a")[selected]?.click();
    }
  });
  list.addEventListener("scroll", () => list.scrollTop + 2 * list.clientHeight > list.scrollHeight && addRows());
  // A click on a result must not take the focus first, which would close the list under it.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => input.blur());
  input.addEventListener("blur", () => open(false));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== input) {
      event.preventDefault();
      input.focus();
    } else if (event.key === "Escape" && !panel.hidden) {
      // The browser would also empty the box.
      event.preventDefault();
      open(false);
    }
  });
})();
