// What the generated members.js and properties.js define, and what the scripts share.

/** One text for every language, or one for each, in the order of the language switch. */
type Spelled = string | string[];

interface Member {
  path: string;
  name: Spelled;
  kind: "provider" | "resource" | "function";
  group: Spelled;
  token: string;
  /** As HCL refers to it, so a data source starts with `data.`. */
  terraform: string;
  summary: Spelled;
}

/** The member's own properties or those of one type: for each, an index into `names`, and its type's node or 0. */
type PropertyNode = number[];

interface PropertyIndex {
  /** For each property: its name in anchors, Terraform's name, and each language's. */
  names: [string, string, Spelled][];
  /** For each member, its nodes. The first is the member itself. */
  pages: PropertyNode[][];
}

interface Found {
  member: Member;
  /** From the member down to the property. Empty for the member itself. */
  path: Spelled[];
  anchor: string;
  /** The environment variable that led here. */
  variable?: string;
  /** Lower ranks come first. */
  rank: number;
}

interface Window {
  members?: Member[];
  /** Each environment variable, and the provider's setting that it stands for: its anchor and its name. */
  variables?: [string, string, Spelled][];
  properties?: PropertyIndex;
  /** The text of the chosen language. */
  spell(text: Spelled): string;
  findInReference(query: string): Found[];
}
