// Finds members, properties and environment variables, in the spelling of any language or of Terraform.
(() => {
  /**
   * @typedef {object} Query
   * @property {string[]} words
   * @property {boolean} isPath The last word names the property, and those before it lead there.
   * @property {boolean} wantsDataSource
   * @property {boolean} wantsSetting
   * @typedef {{exact: string[], all: string}} Keys
   */

  const RANK = { exact: 0, start: 1, member: 2, exactProperty: 3, property: 4, summary: 5 };
  /** @type {(Keys & {summary: string})[]} */
  let memberKeys = [];
  /** @type {Keys[]} */
  let propertyKeys = [];

  /** @param {string} text */
  const key = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

  /** @param {Spelled[]} names */
  function keysOf(names) {
    const exact = [...new Set(names.flat().map(key))];
    return { exact, all: exact.join(" ") };
  }

  function prepare() {
    if (memberKeys.length === 0) {
      memberKeys = (window.members ?? []).map(({ name, terraform, summary }) => ({
        ...keysOf([name, terraform.replace(/^data\./, "")]),
        summary: [summary].flat()[0].toLowerCase(),
      }));
    }
    if (propertyKeys.length === 0) {
      propertyKeys = window.properties?.names.map(keysOf) ?? [];
    }
  }

  /**
   * @param {string} text
   * @returns {Query}
   */
  function parse(text) {
    // The provider's token ends in the package's name.
    const packageName = key(window.members?.[0].token.split(":").at(-1) ?? "");
    const wantsDataSource = /^data(\.|\s+")/.test(text);
    const terms = text.replace(/^(data\.|(data|resource)\s+(?="))/, "").split(/\s+/);
    const steps = terms.map((term) => term.split(/[.:/[\]]+/).map(key));
    const isNoise = (/** @type {string} */ step) => step === packageName || /^(index|\d*)$/.test(step);
    const words = steps.flatMap((term) => (term.length > 1 ? term.filter((step) => !isNoise(step)) : term));
    return {
      words: words.filter(Boolean),
      isPath: terms.length === 1,
      wantsDataSource,
      wantsSetting: /^[\w-]+:[^:/]+$/.test(text) && steps[0][0] === packageName,
    };
  }

  /**
   * @param {number} index
   * @param {Query} query
   */
  function memberRank(index, { words }) {
    const { exact, all, summary } = memberKeys[index];
    const whole = words.join("");
    if (exact.includes(whole)) {
      return RANK.exact + exact[0].length / 1000;
    }
    if (words.every((word) => all.includes(word))) {
      return (exact[0].startsWith(whole) ? RANK.start : RANK.member) + exact[0].length / 1000;
    }
    return words.every((word) => all.includes(word) || summary.includes(word)) ? RANK.summary : undefined;
  }

  /**
   * Each way to a node: the member itself, then each property that has a type. A page shows a type once, so its
   * anchors follow the first way there.
   * @param {PropertyNode[]} nodes
   */
  function waysThrough(nodes) {
    /** @type {number[][]} */
    const firstWays = [[]];
    const ways = [{ node: 0, way: firstWays[0], anchor: firstWays[0] }];
    nodes.forEach((properties, node) => {
      for (let at = 0; at < properties.length; at += 2) {
        const child = properties[at + 1];
        if (child > 0 && firstWays[node]) {
          const way = [...firstWays[node], properties[at]];
          firstWays[child] ??= way;
          ways.push({ node: child, way, anchor: firstWays[child] });
        }
      }
    });
    return ways;
  }

  /**
   * The property's own name must hold one of the words. The others may be in what lies around it, as in
   * "instance disk size".
   * @param {Member} member
   * @param {number} index
   * @param {Query} query
   * @param {boolean[]} isCandidate For each name, whether it holds a word that can name the property.
   */
  function propertiesOf(member, index, { words, wantsSetting }, isCandidate) {
    const { names, pages } = /** @type {PropertyIndex} */ (window.properties);
    const [nodes, whole, last] = [pages[index], words.join(""), words[words.length - 1]];
    /** @type {Found[]} */
    const found = [];
    for (const { node, way, anchor } of waysThrough(nodes)) {
      for (let at = 0; at < nodes[node].length; at += 2) {
        const name = nodes[node][at];
        const around = isCandidate[name] ? [memberKeys[index], ...[...way, name].map((it) => propertyKeys[it])] : [];
        if (!words.every((word) => around.some(({ all }) => all.includes(word)))) {
          continue;
        }
        const { exact } = propertyKeys[name];
        const isExact = exact.includes(whole) || exact.includes(last);
        const loose = words.filter((word) => !around.some((keys) => keys.exact.includes(word))).length;
        // Of equals, the one with the fewest steps and the shortest names is likelier meant.
        const detail = loose / 20 + way.length / 200 + around.reduce((sum, it) => sum + it.exact[0].length, 0) / 1e5;
        const isSetting = wantsSetting && member.kind === "provider";
        found.push({
          member,
          path: [...way, name].map((it) => names[it][2]),
          anchor: `p-${[...anchor, name].map((it) => names[it][0]).join(".")}`,
          rank: (isSetting ? -2 : RANK.exactProperty) + (isExact ? 0 : RANK.property - RANK.exactProperty) + detail,
        });
      }
    }
    return found;
  }

  /** @param {Query} query */
  function membersAndProperties(query) {
    const naming = query.isPath ? query.words.slice(-1) : query.words;
    const isCandidate = propertyKeys.map(({ all }) => naming.some((word) => all.includes(word)));
    return (window.members ?? []).flatMap((member, index) => {
      if (query.wantsDataSource && !member.terraform.startsWith("data.")) {
        return [];
      }
      const rank = memberRank(index, query);
      const properties = window.properties ? propertiesOf(member, index, query, isCandidate) : [];
      return rank === undefined ? properties : [{ member, path: [], anchor: "", rank }, ...properties];
    });
  }

  /**
   * @param {string} text
   * @returns {Found[]}
   */
  function variables(text) {
    const [wanted, provider] = [key(text), window.members?.[0]];
    const looksLikeOne = /^\$?[A-Z][A-Z\d_]+$/.test(text);
    return (window.variables ?? []).flatMap(([variable, anchor, name]) => {
      const isExact = key(variable) === wanted;
      const rank = isExact ? RANK.exact - 1 : RANK.start;
      const matches = isExact || (looksLikeOne && key(variable).includes(wanted));
      return provider && matches ? [{ member: provider, path: [name], anchor, variable, rank }] : [];
    });
  }

  window.findInReference = (text) => {
    prepare();
    const byToken = window.members?.find((member) => member.token === text);
    if (byToken) {
      return [{ member: byToken, path: [], anchor: "", rank: RANK.exact }];
    }
    const query = parse(text);
    let found = query.words.length > 0 ? membersAndProperties(query) : [];
    // In `acme_server.web.zone`, the second word is the author's own label.
    const startsAtMember = query.words.length > 1 && memberKeys.some(({ exact }) => exact.includes(query.words[0]));
    if (found.length === 0 && startsAtMember && /[."]/.test(text)) {
      found = membersAndProperties({ ...query, words: query.words.filter((_, at) => at !== 1) });
    }
    // Go makes a `Server` with `NewServer`.
    if (found.length === 0 && /\bNew[A-Z]/.test(text)) {
      return window.findInReference(text.replace(/\bNew(?=[A-Z])/g, ""));
    }
    return [...variables(text), ...found].sort((a, b) => a.rank - b.rank);
  };
})();
