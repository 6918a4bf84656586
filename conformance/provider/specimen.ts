import { kindOfType } from "../../src/providers/kubernetes/spelling.ts";
import type { KubeObject } from "../kit/fixture.ts";
import { type Api, orMissing } from "../lab/api.ts";
import { NO_STATE, type Plan, type Session, type State } from "./session.ts";
import { type Body, blocksIn, unpack } from "./values.ts";

export interface Lab {
  readonly api: Api;
  readonly session: Session;
}

let made = 0;

/** One resource under a name of its own, and the object that it makes. */
export class Specimen {
  private readonly number = ++made;
  private state: State = NO_STATE;
  private path: string | undefined;

  constructor(
    private readonly lab: Lab,
    private readonly type: string,
  ) {}

  plan(body: Body): Promise<Plan> {
    return this.lab.session.plan(this.type, numbered(body, this.number), this.state);
  }

  validate(body: Body): Promise<void> {
    return this.lab.session.validate(this.type, numbered(body, this.number));
  }

  /** Applies the plan, and refreshes the state as the next run of Terraform would. */
  async apply(plan: Plan): Promise<void> {
    this.state = await this.lab.session.refresh(this.type, await plan.apply());
    const [metadata] = blocksIn(unpack(this.state.state) ?? {}, "metadata");
    const apiVersion = this.type.endsWith("autoscaler_v1") ? { apiVersion: "autoscaling/v1" } : {};
    const [namespace, name] = [String(metadata?.namespace), String(metadata?.name)];
    this.path = await this.lab.api.path({ kind: kindOfType(this.type), ...apiVersion, namespace, name });
  }

  stored(): Promise<KubeObject> {
    return this.lab.api.send("GET", this.path ?? "");
  }

  /** What the server makes of the object, if it is created without one field. Undefined if it then refuses. */
  dryRun(object: KubeObject): Promise<KubeObject | undefined> {
    const collection = this.path?.replace(/\/[^/]+$/, "");
    return this.lab.api.send("POST", `${collection}?dryRun=All`, object).catch(() => undefined);
  }

  /** The stored object without what the cluster chooses anew for each one. */
  async live(): Promise<KubeObject> {
    const { status: _, metadata, ...rest } = await this.stored();
    const { labels, annotations, generateName } = metadata;
    if (rest.aggregationRule) delete rest.rules;
    const text = JSON.stringify({ ...rest, metadata: { labels, annotations, generateName } }, (key, value) =>
      /^(deployment\.kubernetes|deprecated\.daemonset)|controller-uid$/.test(key) ? undefined : withoutAdmitted(value),
    );
    return JSON.parse(
      text
        .replaceAll(`probe${this.number}`, "probe")
        .replace(/(?<=job-name":")[^"]*/g, "probe")
        .replace(/"10\.96\.[\d.]+"/g, '"allocated"')
        .replace(/(?<=odePort":)\d+/g, "1"),
    );
  }

  async delete(): Promise<void> {
    if (this.path) await orMissing(this.lab.api.send("DELETE", `${this.path}?propagationPolicy=Background`));
  }
}

/** Admission gives each Pod a token volume, its mounts, and two tolerations. */
function withoutAdmitted(value: unknown): unknown {
  if (!Array.isArray(value)) return value;
  const own = value.filter((it) => !/^(kube-api-access-|node\.kubernetes\.io\/)/.test(it?.name ?? it?.key ?? ""));
  return own.length === 0 && value.length > 0 ? undefined : own;
}

/** Fills in the name, and the addresses and ports that no two objects may share. */
export function numbered(body: Body, number: number): Body {
  const text = JSON.stringify(body)
    .replaceAll("{name}", `probe${number}`)
    .replaceAll("{high}.{low}", `0.${10 + (number % 240)}`)
    .replaceAll('"{port}"', String(30000 + (number % 40)))
    .replaceAll('"{otherPort}"', String(30040 + (number % 40)));
  return JSON.parse(text);
}
