// Reads `gitGraph`: commits on branches, in the order in which they were made.
import { plainText } from "../label-text.ts";
import { checkLimit, type DiagramSource, fault, uncommented, unknownStatement, unquoted } from "../source.ts";

export interface GitBranch {
  name: string;
  order: number;
  head?: GitCommit;
}

export interface GitCommit {
  branch: GitBranch;
  id?: string;
  /** Its id and its message. */
  label: string;
  tags: string[];
  type: string;
  parent?: GitCommit;
  merged?: GitCommit;
}

export interface GitHistory {
  /** In the order of their lanes. */
  branches: GitBranch[];
  commits: GitCommit[];
  runsDown: boolean;
}

const STATEMENT = /^(?:(commit|cherry-pick)|(branch|checkout|switch|merge) ("[^"]*"|[^ ]+))(?: (.*))?$/;
const SETTING = /(?:(\w+) ?: ?)?("[^"]*"|'[^']*'|[^ ]+)/g;
const SETTINGS: Record<string, RegExp> = {
  "commit": /^(id|msg|tag|type)$/,
  "cherry-pick": /^(id|parent|tag)$/,
  "merge": /^(id|tag|type)$/,
  "branch": /^order$/,
};

export function readGitHistory(source: DiagramSource): GitHistory {
  const direction = source.header.text.replace(/ ?:$/, ""), commits: GitCommit[] = [];
  if (!/^(LR|TB|BT)?$/.test(direction)) fault("a direction is LR, TB or BT", source.header);
  if (direction === "BT") source.ignore("the direction BT");
  let current: GitBranch = { name: "main", order: 0 };
  const branches = [current];
  const named = (name: string): GitBranch =>
    branches.find((branch) => branch.name === name) ?? fault(`there is no branch ${name}`);
  source.each((typed) => {
    const text = uncommented(typed);
    if (!text || source.readTitle(text)) return;
    const [, bare, naming, typedName = "", rest = ""] = STATEMENT.exec(text) ?? unknownStatement();
    const keyword = bare ?? naming;
    const name = unquoted(typedName), valuesOf = settingsOf(keyword, rest), [id] = valuesOf("id");
    if (keyword === "checkout" || keyword === "switch") return void (current = named(name));
    if (keyword === "branch") {
      if (branches.some((branch) => branch.name === name)) fault(`the branch ${name} exists already`);
      current = { name, order: Number(valuesOf("order")[0]) || 0, head: current.head };
      return checkLimit(branches.push(current), "branches");
    }
    const [type = "NORMAL"] = valuesOf("type"), label = [...valuesOf("id"), ...valuesOf("msg")].join(": ");
    if (!/^(NORMAL|REVERSE|HIGHLIGHT)$/.test(type)) fault("a type is NORMAL, REVERSE or HIGHLIGHT");
    const commit: GitCommit = { branch: current, id, label, tags: valuesOf("tag"), type, parent: current.head };
    if (keyword === "cherry-pick") {
      if (!id || !commits.some((other) => other.id === id)) fault("it needs the id of an earlier commit");
      Object.assign(commit, { id: undefined, label: `cherry-pick: ${id}` });
    } else if (keyword === "merge") {
      const other = named(name);
      if (other === current) fault("a branch cannot be merged into itself");
      commit.merged = other.head?.branch === other ? other.head : fault(`the branch ${name} has no commit of its own`);
    }
    checkLimit(commits.push(current.head = commit), "commits");
  });
  if (commits.length === 0) fault("it has nothing to draw");
  return { branches: branches.sort((a, b) => a.order - b.order), commits, runsDown: /TB|BT/.test(direction) };
}

/** A quoted text with no key is a message. */
function settingsOf(keyword: string, text: string): (key: string) => string[] {
  const settings = [...text.matchAll(SETTING)].map(([, key, typed]) => {
    const value = typed.replace(/^(["'])(.*)\1$/, "$2");
    return { key: key ?? (value === typed ? "" : "msg"), value };
  });
  if (!settings.every(({ key }) => SETTINGS[keyword]?.test(key))) unknownStatement();
  return (wanted) => settings.filter(({ key }) => key === wanted).map(({ value }) => value);
}

export function describeGitHistory({ commits }: GitHistory): string {
  const spoken = commits.map(({ branch, label, tags, merged }) =>
    [merged ? `Merge of ${merged.branch.name} into ${branch.name}` : `Commit on ${branch.name}`, label, ...tags]
      .filter(Boolean).join(", ")
  );
  return plainText(`Git graph. ${spoken.join(". ")}.`);
}
