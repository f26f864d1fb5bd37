// The language switch. This runs before the page is drawn, so that no other language flashes by.
// Other scripts hear of a change by the events "language-leaving" and "language-chosen".
(() => {
  const KEY = "pulumi-docs-language";
  const root = document.documentElement;
  const languages = () =>
    root.dataset.languages?.split(" ") ??
    Array.from(document.querySelectorAll("[data-choose]"), (button) => button.getAttribute("data-choose"));

  window.spell = (text) => (typeof text === "string" ? text : text[languages().indexOf(root.dataset.language ?? "")]);

  /** @param {string | null | undefined} language */
  function show(language) {
    if (language && language !== root.dataset.language && languages().includes(language)) {
      document.dispatchEvent(new Event("language-leaving"));
      root.dataset.language = language;
      document.dispatchEvent(new Event("language-chosen"));
    }
    for (const button of document.querySelectorAll("[data-choose]")) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-choose") === root.dataset.language));
    }
  }

  function restore() {
    // Firefox keeps storage apart for each file:// page, while a tab's name follows it from page to page.
    let language = window.name.startsWith(KEY) ? window.name.slice(KEY.length) : null;
    try {
      language ??= localStorage.getItem(KEY);
    } catch {
      // Storage is turned off.
    }
    show(language);
  }

  document.addEventListener("click", ({ target }) => {
    const language = target instanceof HTMLElement ? target.dataset.choose : undefined;
    if (language) {
      show(language);
      window.name = KEY + language;
      try {
        localStorage.setItem(KEY, language);
      } catch {
        // The choice then lasts as long as the tab.
      }
    }
  });
  document.addEventListener("DOMContentLoaded", restore);
  window.addEventListener("pageshow", restore);
  restore();
})();
