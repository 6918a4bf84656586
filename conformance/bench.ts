import { mapTexts, type Texts, writeOut } from "./cases.ts";
import type { Files, Lab, Outcome, Run } from "./kit/fixture.ts";
import type { Api } from "./lab/api.ts";
import type { Batch } from "./lab/batch.ts";
import type { Command, Unit } from "./lab/terraform.ts";
import { show } from "./live.ts";
import { isolate, Namespace } from "./namespace.ts";

/** A namespace with a Terraform state: what a fixture's hooks are given. */
export class Bench extends Namespace implements Lab {
  private files: Texts = {};

  constructor(
    api: Api,
    private readonly batch: Batch,
    private readonly unit: Unit,
  ) {
    super(api, unit.id);
  }

  plan(): Promise<Run> {
    return this.terraform("plan");
  }

  async printPlan(files: Files): Promise<string> {
    this.files = { ...this.files, ...writeOut(files) };
    const { printed = "", failed, errors } = await this.terraform("print");
    if (failed) throw new Error(`the plan failed: ${errors}`);
    return printed;
  }

  apply(outcome: Outcome = {}, files: Files = {}): Promise<Run> {
    return this.applyTexts({ ...this.files, ...writeOut(files) }, outcome);
  }

  async applyTexts(files: Texts, outcome: Outcome): Promise<Run> {
    const { fails, plans, live = {}, replaced = [], leftover = fails ? "anything" : [] } = outcome;
    const named = [...Object.keys(live).filter((it) => live[it] && !it.endsWith("*")), ...replaced];
    const before = await this.uids(named);
    this.files = files;
    if (outcome.planOnly) return this.expectPlan(outcome);
    const usesTerraform = this.unit.state.length > 0 || Object.keys(files).some((path) => /\.tf(\.json)?$/.test(path));
    const run = usesTerraform ? await this.applyWithTerraform() : await this.applyYaml(files);

    if (run.failed !== "apply" || !outcome.mayFail?.test(run.errors)) expectFailure(run, fails);
    if (plans) expectActions("the apply planned", run.actions, plans);
    await this.expect(live);
    for (const [reference, uid] of await this.uids(named)) {
      const isNew = before.has(reference) && before.get(reference) !== uid;
      if (isNew !== replaced.includes(reference)) throw new Error(`${reference} was ${isNew ? "" : "not "}replaced`);
    }
    if (usesTerraform && leftover !== "anything") {
      // An apply that planned nothing has changed nothing, so it stands for the next plan.
      const next = run.failed || run.actions.length > 0 ? await this.plan() : run;
      if (next.failed) throw new Error(`the next plan failed: ${next.errors}`);
      expectActions("the next plan shows", next.actions, leftover);
    }
    await outcome.check?.(this);
    if (outcome.afterDestroy) await this.applyTexts({}, { live: outcome.afterDestroy, leftover: "anything" });
    return run;
  }

  renameInState(types: Readonly<Record<string, string>>): void {
    for (const resource of this.unit.state.filter(({ type }) => type in types)) {
      resource.type = types[resource.type];
      // The older types have no resource identity.
      for (const instance of resource.instances)
        Object.assign(instance, { identity: undefined, identity_schema_version: 0 });
    }
  }

  private async expectPlan({ fails, plans = [] }: Outcome): Promise<Run> {
    const run = await this.plan();
    expectFailure(run, fails);
    expectActions("the plan shows", run.actions, plans);
    return run;
  }

  private async applyWithTerraform(): Promise<Run> {
    const run = await this.terraform("apply");
    if (run.failed !== "plan") return run;
    // An apply validates first, and does not say which of the two stopped it.
    const validation = await this.terraform("validate");
    return validation.failed ? validation : run;
  }

  private async terraform(stage: Command): Promise<Run> {
    this.unit.files = mapTexts(this.files, (source) => isolate(source, this.id));
    return this.reveal(await this.batch.run(stage, this.unit));
  }

  private async uids(references: readonly string[]): Promise<Map<string, string>> {
    const uids = new Map<string, string>();
    for (const reference of references) {
      // The kind itself may be missing until the apply defines it.
      const object = await this.get(reference).catch(() => undefined);
      if (object) uids.set(reference, object.metadata.uid);
    }
    return uids;
  }
}

function expectFailure({ failed, errors }: Run, fails: Outcome["fails"] = {}): void {
  if (failed ? fails[failed]?.test(errors) : Object.keys(fails).length === 0) return;
  const expected = Object.keys(fails).length > 0 ? `; expected ${show(fails)}` : "";
  throw new Error(`${failed ? `${failed} failed: ${errors}` : "the apply succeeded"}${expected}`);
}

function expectActions(what: string, actions: readonly string[], expected: readonly string[]): void {
  const wanted = expected.toSorted();
  const same = (action: string, index: number): boolean => `${action} `.startsWith(`${wanted[index]} `);
  if (actions.length === wanted.length && actions.every(same)) return;
  throw new Error(`${what} ${actions.join(", ") || "nothing"}; expected ${wanted.join(", ") || "nothing"}`);
}
