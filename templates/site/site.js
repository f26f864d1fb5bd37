// The navigation, and colours and a copy button for code. Every page can be read without it.
(() => {
  const { root = "", page = "" } = document.documentElement.dataset;
  const KEYWORDS =
    "as|async|await|const|def|else|export|false|False|for|from|func|if|import|in|let|map|new|nil|None|null|package|range|return|true|True|using|var";

  /**
   * @param {string} tag
   * @param {string} text
   * @param {string} className
   */
  function element(tag, text = "", className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  /** @param {Member} member */
  function link(member) {
    const anchor = Object.assign(element("a", member.name, member.kind), { href: root + member.path });
    if (member.path === page) {
      anchor.setAttribute("aria-current", "page");
    }
    return anchor;
  }

  /**
   * A group's links are made when it is first opened, as there may be thousands.
   * @param {string} title
   * @param {Member[]} members
   */
  function group(title, members) {
    const details = document.createElement("details");
    const summary = element("summary", title);
    summary.append(element("span", String(members.length)));
    const fill = () => details.children.length === 1 && details.append(...members.map(link));
    details.append(summary);
    details.addEventListener("toggle", fill);
    details.open = members.some((member) => member.path === page);
    if (details.open) {
      fill();
    }
    return details;
  }

  /** @param {HTMLElement} navigation */
  function fillNavigation(navigation) {
    /** @type {Map<string, Member[]>} */
    const groups = new Map();
    for (const member of window.members) {
      groups.set(member.group, groups.get(member.group) ?? []);
      groups.get(member.group)?.push(member);
    }
    for (const [title, members] of [...groups].sort(([a], [b]) => a.localeCompare(b))) {
      navigation.append(...(title ? [group(title, members)] : members.map(link)));
    }
    if (page === "index.html") {
      navigation.firstElementChild?.setAttribute("aria-current", "page");
    }
    const current = navigation.querySelector("[aria-current]");
    if (current instanceof HTMLElement) {
      navigation.scrollTop = current.offsetTop - navigation.clientHeight / 2;
    }
  }

  /**
   * @param {Element} code
   * @param {string} language
   */
  function colour(code, language) {
    const comment = ["ts", "go", "cs", "jv"].includes(language) ? "//.*" : "#.*";
    const string = String.raw`"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|\x60[^\x60]*\x60`;
    const word = language === "yaml" ? String.raw`[\w-]+(?=:\s)` : String.raw`\b(?:${KEYWORDS})\b`;
    const pattern = new RegExp(String.raw`((?<!\S)${comment})|(${string})|(${word})|(\b\d+(?:\.\d+)?\b)`);
    // Splitting gives the plain text, then one part for each group of the pattern.
    const classes = ["", "comment", "string", "keyword", "number"];
    const parts = (code.textContent ?? "").split(pattern);
    code.replaceChildren();
    parts.forEach((part, index) => {
      const className = classes[index % classes.length];
      if (part) {
        code.append(className ? element("span", part, className) : part);
      }
    });
  }

  /** @param {HTMLElement} block */
  function decorate(block) {
    const code = block.firstElementChild;
    if (!code) {
      return;
    }
    if (block.dataset.in && !block.dataset.label) {
      colour(code, block.dataset.in);
    }
    if (navigator.clipboard) {
      const button = element("button", "Copy", "copy");
      button.addEventListener("click", async () => {
        await navigator.clipboard.writeText((code.textContent ?? "").replace(/^\$ /gm, ""));
        button.textContent = "Copied";
        setTimeout(() => button.replaceChildren("Copy"), 1500);
      });
      block.append(button);
    }
  }

  const navigation = document.getElementById("navigation");
  const menu = document.getElementById("menu");
  if (navigation) {
    fillNavigation(navigation);
  }
  menu?.addEventListener("click", () => {
    menu.setAttribute("aria-expanded", String(document.body.classList.toggle("menu-open")));
  });
  document.querySelectorAll("pre").forEach(decorate);
})();
