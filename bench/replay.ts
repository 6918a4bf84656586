import { replayedCommits } from "./history.ts";
import { type Cost, measure } from "./measure.ts";
import { kubesnag } from "./speed.ts";

interface Run extends Cost {
  readonly commit: string;
}

/** Reviews each commit as a pull request, in a process of its own. */
export function benchReplay(repositories: readonly string[]): string[] {
  const floors: number[] = [];
  const byRepository = repositories.map((cwd) => {
    floors.push(measure([{ argv: [process.execPath, "-e", "0"], cwd }], 15)[0].seconds);
    return replayedCommits(cwd).map((commit): Run => {
      const [cost] = measure([kubesnag(cwd, "--base", `${commit}^`, "--head", commit)], 1);
      return { ...cost, commit };
    });
  });
  const floor = quantile(floors, 0.5);
  const line = (runs: readonly Run[]): string => {
    const time = (share: number): string => {
      const seconds = quantile(
        runs.map((it) => it.seconds),
        share,
      );
      return `${seconds.toFixed(2)} s (${(seconds / floor).toFixed(1)} times)`;
    };
    const slowest = runs.reduce((a, b) => (b.seconds > a.seconds ? b : a));
    const peak = Math.max(...runs.map(({ megabytes }) => megabytes));
    return `${runs.length} commits: median ${time(0.5)}, p99 ${time(0.99)}, worst ${time(1)} in ${slowest.commit}, at most ${Math.round(peak)} MB`;
  };
  return [
    `Replay, beside node -e 0 (${floor.toFixed(3)} s): ${line(byRepository.flat())} (target: 5 times, 12 times, 250 MB)`,
    ...byRepository.map((runs, index) => `  ${repositories[index]}: ${line(runs)}`),
  ];
}

function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] as number;
}
