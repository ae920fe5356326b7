// The JSON that the server sends. `view.rs` and `statement.rs` make it.

interface Choice { problem: string | null; file: string | null; debug: boolean }

interface Workspace {
  root: string;
  opening: Choice & { isNamed: boolean; hasTable: boolean };
  problems: { id: string; title: string }[];
  files: string[];
  faults: string[];
}

interface Problem {
  id: string | null;
  title: string;
  url: string | null;
  site: string | null;
  limits: [string, string];
  source: string | null;
  folder: string | null;
  isInteractive: boolean;
  canDraw: boolean;
  preface: string;
  warnings: string[];
  cases: string[];
}

/** What was used, the limit, and the share of the limit. */
type Gauge = [string, string, number];

interface CaseRow { name: string; verdict: string; summary: string; usage: [Gauge, Gauge] | null }

/** The start of a text. */
interface Head { text: string; size: number; isWhole: boolean; isUtf8: boolean }

interface Excerpt {
  lines: { number: number; before: string; after: string; cuts: [boolean, boolean] }[];
  line: number;
  column: number;
  total: number;
}

interface Result {
  verdict: string;
  reason: string;
  didNotBuild: boolean;
  isDialogue: boolean;
  usage: [Gauge, Gauge] | null;
  difference: { expected: Excerpt; actual: Excerpt; isExact: boolean } | null;
  output: Head | null;
  stderr: { text: string; dropped: number };
  source: { file: string; line: number; first: number; lines: string[] } | null;
  notes?: string[];
}

interface Evidence {
  input: Head;
  expected?: Head | null;
  call: { arguments: { name: string; type: string; json: string }[]; returns: string } | null;
  result: Result | null;
}

interface Case extends Evidence { name: string; path: string | null; version: string; readOnly: string | null }

interface RulesSource { path: string; text: string; version: string }

interface Statement {
  markup: { path: string; html?: string; text?: string } | null;
  rules: { lines: { text: string; reading: string; isChecked: boolean }[]; notes: string[] } | null;
  source: RulesSource | null;
  signature: string | null;
  generated: Head | null;
  evidence: string[];
}

interface Curve {
  resource: string;
  sizeName: string;
  allowed: number;
  limit: string;
  points: { size: number; share: number | null; text: string | null }[];
  sentence: string;
}

interface Stress {
  kind: "conclusive" | "inconclusive" | "counterexample" | "disagreement" | "broken";
  /** The headline, and then the details. */
  lines: string[];
  notes: string[];
  case: (Evidence & { explanation?: string | null }) | null;
  curve: Curve | null;
}

interface TableRow {
  solution: string;
  problem: string;
  verdict: string;
  passed: number;
  cases: number;
  score: number | null;
  time: [number, string] | null;
  memory: [number, string] | null;
  failures: CaseRow[];
}

interface TableEnding {
  csv: string;
  skipped: { solution: string; reason: string }[];
  problems: string[];
  /** Empty unless the folder shows who wrote each solution. */
  people: { name: string; total: number; cells: { row: number | null; points: number; isSkipped: boolean }[] }[];
}

/** What a job does with each type of event. */
type Handlers = Record<string, (event: any) => void>;

type Child = Node | string | number | false | null | undefined | Child[];

interface TreeNode { label: string; children: (TreeNode | null)[]; weight?: string }

type Edge = { from: number; to: number; weight?: string };

type Shape =
  | { kind: "grid"; rows: string[][] }
  | { kind: "array" | "linked list"; items: string[] }
  | { kind: "tree"; root: TreeNode }
  | { kind: "graph"; nodes: number[]; edges: Edge[] };
