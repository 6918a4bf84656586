import { cachedByText } from "../cached.ts";

const CLAUSE = /^(=|!=|>=|<=|>|<|~>)?\s*v?(\d+(?:\.\d+){0,2})(?:[-+][\w.-]+)?$/;

function numbersOf(version: string): number[] {
  return version.split(".").map((part) => Number.parseInt(part, 10));
}

const rank = cachedByText((version) => {
  const [, major, minor = 0, patch = 0] = /^(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(version) ?? [];
  return Number(major) * 1e10 + Number(minor) * 1e5 + Number(patch);
});

/** Missing parts count as 0. */
export function compareVersions(a: string, b: string): number {
  return rank(a) - rank(b);
}

export function isAtLeast(version: string, lowest: string): boolean {
  return compareVersions(version, lowest) >= 0;
}

interface Clause {
  readonly operator: string;
  readonly version: string;
}

/** A clause that Terraform would refuse is left out. */
function clausesOf(constraints: readonly string[]): Clause[] {
  return constraints
    .flatMap((constraint) => constraint.split(","))
    .flatMap((clause) => {
      const [, operator = "=", version] = CLAUSE.exec(clause.trim()) ?? [];
      return version ? [{ operator, version }] : [];
    });
}

function allows({ operator, version }: Clause, candidate: string): boolean {
  const order = compareVersions(candidate, version);
  if (operator === "!=") return order !== 0;
  if (operator !== "~>") return operator.includes(order === 0 ? "=" : order < 0 ? "<" : ">");
  // Only the last part that is written may rise.
  const fixed = version.includes(".") ? version.slice(0, version.lastIndexOf(".")) : version;
  return order >= 0 && candidate.startsWith(`${fixed}.`);
}

/** What `terraform init` would choose among `releases`, or else a version that the constraints name themselves. */
export function newestAllowed(constraints: readonly string[], releases: readonly string[]): string | undefined {
  const clauses = clausesOf(constraints);
  const named = clauses.flatMap(({ version }) => {
    const [major = 0, minor = 0, patch = 0] = numbersOf(version);
    return [`${major}.${minor}.${patch + 1}`, `${major}.${minor}.${patch}`];
  });
  const isAllowed = (candidate: string): boolean => clauses.every((clause) => allows(clause, candidate));
  return releases.findLast(isAllowed) ?? named.findLast(isAllowed);
}
