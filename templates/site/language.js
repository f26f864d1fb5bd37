// The language switch. This runs before the page is drawn, so that no other language flashes by.
(() => {
  const LANGUAGES = ["ts", "py", "go", "cs", "jv", "yaml"];
  const KEY = "pulumi-docs-language";

  /** @param {string | null | undefined} language */
  function show(language) {
    const root = document.documentElement;
    // The choice may come from another package's site, in a language that this one lacks.
    const isOffered = document.readyState === "loading" || document.querySelector(`[data-choose="${CSS.escape(language ?? "")}"]`);
    if (!isOffered) {
      root.dataset.language = LANGUAGES[0];
    } else if (language && LANGUAGES.includes(language)) {
      root.dataset.language = language;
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
