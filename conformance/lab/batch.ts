import type { Run } from "../kit/fixture.ts";
import { type Command, runTogether, type Toolchain, type Unit } from "./terraform.ts";

interface Request {
  readonly stage: Command;
  readonly unit: Unit;
  resolve(run: Run): void;
  reject(error: unknown): void;
}

/**
 * Starting Terraform and the provider costs far more than one more resource. So each member of a batch asks for its
 * commands as if it were alone, and a command runs once all members that have not left are waiting.
 */
export class Batch {
  private readonly waiting = new Set<Request>();
  private busy = false;

  constructor(
    private members: number,
    private readonly tools: Toolchain,
  ) {}

  run(stage: Command, unit: Unit): Promise<Run> {
    return new Promise((resolve, reject) => {
      this.waiting.add({ stage, unit, resolve, reject });
      void this.advance();
    });
  }

  leave(): void {
    this.members--;
    void this.advance();
  }

  private async advance(): Promise<void> {
    if (this.busy || this.members === 0 || this.waiting.size < this.members) return;
    this.busy = true;
    // Applies lead to plans and validations, so those wait until they can all go together.
    const all = [...this.waiting];
    const stage =
      (["apply", "validate", "print"] as const).find((it) => all.some((request) => request.stage === it)) ?? "plan";
    const requests = all.filter((request) => request.stage === stage);
    try {
      const results = await runTogether(
        stage,
        requests.map(({ unit }) => unit),
        this.tools,
      );
      for (const request of requests) {
        const result = results.get(request.unit);
        if (result && this.waiting.delete(request)) request.resolve(result);
      }
    } catch (error) {
      for (const request of requests) if (this.waiting.delete(request)) request.reject(error);
    }
    this.busy = false;
    void this.advance();
  }
}
