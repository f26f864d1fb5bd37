// The list of pages, which on a phone is a menu, and the tab's title. Both follow the chosen language.
(() => {
  const { root = "", page = "" } = document.documentElement.dataset;
  /** @type {Member[]} */
  const members = window.members ?? [];
  const navigation = /** @type {HTMLElement} */ (document.getElementById("navigation"));
  const menu = document.getElementById("menu");
  /** @type {[HTMLElement, Spelled][]} */
  const labels = [];

  /**
   * @param {string} tag
   * @param {Spelled} text
   */
  function label(tag, text) {
    const element = document.createElement(tag);
    element.append(window.spell(text));
    labels.push([element, text]);
    return element;
  }

  /** @param {Member} member */
  function link(member) {
    return Object.assign(label("a", member.name), { className: member.kind, href: root + member.path });
  }

  /**
   * A group's links are made when it is first opened, as there may be thousands.
   * @param {Member[]} members
   */
  function group(members) {
    const details = document.createElement("details");
    const summary = label("summary", members[0].group);
    summary.append(Object.assign(document.createElement("span"), { textContent: members.length }));
    const fill = () => details.children.length === 1 && details.append(...members.map(link));
    details.append(summary);
    details.addEventListener("toggle", fill);
    details.open = members.some((member) => member.path === page);
    if (details.open) {
      fill();
    }
    return details;
  }

  function fillNavigation() {
    /** @type {Map<string, Member[]>} */
    const groups = new Map();
    for (const member of members) {
      const title = [member.group].flat()[0];
      groups.set(title, groups.get(title) ?? []);
      groups.get(title)?.push(member);
    }
    for (const [title, grouped] of [...groups].sort(([a], [b]) => a.localeCompare(b))) {
      navigation.append(...(title ? [group(grouped)] : grouped.map(link)));
    }
    const current = [...navigation.querySelectorAll("a")].find((link) => link.getAttribute("href") === root + page);
    current?.setAttribute("aria-current", "page");
  }

  function scrollToCurrentPage() {
    const current = navigation.querySelector("[aria-current]");
    if (current instanceof HTMLElement) {
      navigation.scrollTop = current.offsetTop - navigation.clientHeight / 2;
    }
  }

  function respell() {
    for (const [element, text] of labels) {
      element.firstChild?.replaceWith(window.spell(text));
    }
    const own = members.find((member) => member.path === page);
    if (own) {
      document.title = document.title.replace(/^\S+/, () => window.spell(own.name));
    }
  }

  /** @param {boolean} isOpen */
  function openMenu(isOpen) {
    document.body.classList.toggle("menu-open", isOpen);
    menu?.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) {
      scrollToCurrentPage();
    }
  }

  const isMenuOpen = () => document.body.classList.contains("menu-open");

  fillNavigation();
  respell();
  scrollToCurrentPage();
  document.addEventListener("language-chosen", respell);
  menu?.addEventListener("click", () => openMenu(!isMenuOpen()));
  document.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("a") && openMenu(false),
  );
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && isMenuOpen()) {
      openMenu(false);
      menu?.focus();
    }
  });

  // The header wraps when text is large, and what lies under it must know its height.
  const header = /** @type {HTMLElement} */ (document.querySelector("header"));
  const measure = () => document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`);
  new ResizeObserver(measure).observe(header);
  measure();
})();
