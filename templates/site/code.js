// Colours and a copy button for code.
(() => {
  const KEYWORDS =
    "as|async|await|class|const|def|else|export|false|False|final|for|from|func|if|import|in|let|map|new|nil|None|null|package|public|range|return|static|true|True|using|var|void";

  /**
   * @param {string} tag
   * @param {string} textContent
   * @param {string} className
   */
  const element = (tag, textContent, className) =>
    Object.assign(document.createElement(tag), { textContent, className });

  /**
   * @param {Element} code
   * @param {string} language
   */
  function colour(code, language) {
    const comment = ["py", "yaml"].includes(language) ? "#.*" : "//.*";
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

  /**
   * Gives what the button then says.
   * @param {Element} code
   */
  async function copy(code) {
    try {
      await navigator.clipboard.writeText((code.textContent ?? "").replace(/^\$ /gm, ""));
      return "Copied";
    } catch {
      // A page that is served over plain http has no clipboard.
      getSelection()?.selectAllChildren(code);
      return document.execCommand("copy") ? "Copied" : "Selected";
    }
  }

  for (const block of document.querySelectorAll("pre")) {
    const code = block.firstElementChild;
    if (!code) {
      continue;
    }
    if (block.dataset.in && !block.dataset.label) {
      colour(code, block.dataset.in);
    }
    const button = element("button", "Copy", "copy");
    button.addEventListener("click", async () => {
      button.textContent = await copy(code);
      setTimeout(() => button.replaceChildren("Copy"), 1500);
    });
    block.append(button);
  }
})();
