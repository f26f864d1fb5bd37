// What the generated members.js and properties.js define.

interface Member {
  path: string;
  name: string;
  kind: "provider" | "resource" | "function";
  group: string;
  terraform: string;
  summary: string;
}

interface Window {
  members: Member[];
  /** `pages` has, for each member, indexes into `names`. */
  properties?: { names: string[]; pages: number[][] };
}
