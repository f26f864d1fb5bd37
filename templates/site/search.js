// Finds members and properties by name, in the spelling of any language or of Terraform.
(() => {
  /** @typedef {{member: Member, property?: string, rank: number}} Result */

  const MAX_RESULTS = 40;
  const { root = "" } = document.documentElement.dataset;
  const input = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const list = /** @type {HTMLElement} */ (document.getElementById("results"));
  /** @type {{name: string, terraform: string, summary: string}[]} */
  let memberKeys = [];
  /** @type {string[]} */
  let propertyKeys = [];
  let selected = 0;

  /** @param {string} text */
  const key = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

  // The index of properties is large, so only those who search load it.
  function prepare() {
    if (memberKeys.length > 0) {
      return;
    }
    memberKeys = window.members.map(({ name, terraform, summary }) => ({
      name: key(name),
      terraform: key(terraform),
      summary: summary.toLowerCase(),
    }));
    const script = Object.assign(document.createElement("script"), { src: `${root}properties.js` });
    script.addEventListener("load", () => {
      propertyKeys = window.properties?.names.map(key) ?? [];
      update();
    });
    document.head.append(script);
  }

  /**
   * Lower ranks come first.
   * @param {number} index
   * @param {string[]} words
   */
  function memberRank(index, words) {
    const { name, terraform, summary } = memberKeys[index];
    const whole = words.join("");
    if (name === whole || terraform === whole) {
      return 0;
    }
    if (words.every((word) => name.includes(word) || terraform.includes(word))) {
      return (name.startsWith(whole) ? 1 : 2) + name.length / 1000;
    }
    return words.every((word) => name.includes(word) || summary.includes(word)) ? 5 : undefined;
  }

  /**
   * Each word must be in the property's name or in its member's, as in "instance zone".
   * @param {string[]} words
   * @returns {Result[]}
   */
  function findProperties(words) {
    const whole = words.join("");
    const lacking = propertyKeys.map((name) => words.filter((word) => !name.includes(word)));
    return (window.properties?.pages ?? []).flatMap((names, index) =>
      names
        .filter((name) => lacking[name].length < words.length)
        .filter((name) => lacking[name].every((word) => memberKeys[index].name.includes(word)))
        .map((name) => ({
          member: window.members[index],
          property: window.properties?.names[name],
          rank:
            (propertyKeys[name] === whole ? 3 : 4) +
            (propertyKeys[name].length + memberKeys[index].name.length / 100) / 1000,
        })),
    );
  }

  /** @param {string[]} words */
  function find(words) {
    /** @type {Result[]} */
    const members = window.members.flatMap((member, index) => {
      const rank = memberRank(index, words);
      return rank === undefined ? [] : [{ member, rank }];
    });
    const all = members.length >= MAX_RESULTS ? members : members.concat(findProperties(words));
    return all.sort((a, b) => a.rank - b.rank).slice(0, MAX_RESULTS);
  }

  /**
   * @param {Result} result
   * @param {number} index
   */
  function row({ member, property }, index) {
    const href = root + member.path + (property ? `#p-${property}` : "");
    const anchor = Object.assign(document.createElement("a"), { href, id: `result-${index}`, role: "option" });
    const parts = {
      strong: property ?? member.name,
      small: property ? "property" : member.kind,
      span: property ? member.name : member.summary,
    };
    for (const [tag, textContent] of Object.entries(parts)) {
      anchor.append(Object.assign(document.createElement(tag), { textContent }));
    }
    return anchor;
  }

  /** @param {boolean} isOpen */
  function open(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", String(isOpen));
  }

  /** @param {number} index */
  function select(index) {
    const rows = list.querySelectorAll("a");
    selected = (index + rows.length) % Math.max(rows.length, 1);
    rows.forEach((row, position) => {
      row.setAttribute("aria-selected", String(position === selected));
    });
    rows[selected]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", rows[selected]?.id ?? "");
  }

  function update() {
    prepare();
    const words = input.value
      .split(/[\s.:]+/)
      .map(key)
      .filter(Boolean);
    const rows = words.length > 0 ? find(words).map(row) : [];
    const nothing = Object.assign(document.createElement("p"), { textContent: "Nothing has that name." });
    list.replaceChildren(...(rows.length > 0 ? rows : [nothing]));
    open(words.length > 0);
    select(0);
  }

  input.addEventListener("focus", update);
  input.addEventListener("input", update);
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      select(selected + (event.key === "ArrowDown" ? 1 : -1));
    } else if (event.key === "Enter") {
      list.querySelectorAll("a")[selected]?.click();
    } else if (event.key === "Escape") {
      open(false);
    }
  });
  document.addEventListener("click", ({ target }) => target !== input && open(false));
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && document.activeElement !== input) {
      event.preventDefault();
      input.focus();
    }
  });
})();
