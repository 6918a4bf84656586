import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { InputError, messageOf } from "../errors.ts";
import { listed } from "../text/markdown.ts";

export interface Limits {
  readonly workers: number;
  readonly seconds: number;
  readonly megabytes: number;
}

export interface AppSettings {
  readonly appId: number;
  readonly privateKey: string;
  readonly webhookSecret: string;
  readonly host: string;
  readonly port: number;
  readonly apiUrl: string;
  readonly redisUrl: string | undefined;
  readonly limits: Limits;
}

type Environment = Readonly<Record<string, string | undefined>>;

export function readSettings(env: Environment): AppSettings {
  const required = {
    APP_ID: env.APP_ID,
    "PRIVATE_KEY (or PRIVATE_KEY_PATH)": env.PRIVATE_KEY || env.PRIVATE_KEY_PATH,
    // Without one, Probot would accept anything signed with "development".
    WEBHOOK_SECRET: env.WEBHOOK_SECRET,
  };
  const missing = Object.entries(required).flatMap(([name, value]) => (value?.trim() ? [] : [name]));
  if (missing.length > 0) throw new InputError(`the App cannot start without ${listed(missing)}`);
  return {
    appId: integer(env, "APP_ID", 0, 1, Number.MAX_SAFE_INTEGER),
    privateKey: privateKey(env),
    webhookSecret: env.WEBHOOK_SECRET ?? "",
    host: env.HOST || "127.0.0.1",
    port: integer(env, "PORT", 3000, 0, 65_535),
    apiUrl: url(env, "GITHUB_API_URL", ["https", "http"])?.replace(/\/+$/, "") ?? "https://api.github.com",
    redisUrl: url(env, "KUBESNAG_REDIS_URL", ["redis", "rediss"]),
    limits: {
      workers: integer(env, "KUBESNAG_WORKERS", 4, 1, 256),
      seconds: integer(env, "KUBESNAG_REVIEW_SECONDS", 120, 1, 3000),
      megabytes: integer(env, "KUBESNAG_REVIEW_MEGABYTES", 512, 32, 65_536),
    },
  };
}

function integer(env: Environment, name: string, fallback: number, least: number, most: number): number {
  const value = env[name] ? Number(env[name]) : fallback;
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `above ${least - 1}` : `from ${least} to ${most}`;
  throw new InputError(`${name} must be a whole number ${range}`);
}

/** The value is never quoted, since it may hold a password. */
function url(env: Environment, name: string, schemes: readonly string[]): string | undefined {
  const value = env[name];
  if (!value) return undefined;
  if (URL.canParse(value) && schemes.includes(new URL(value).protocol.slice(0, -1))) return value;
  throw new InputError(
    `${name} must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`,
  );
}

function privateKey(env: Environment): string {
  // Env files cannot hold line breaks, so they are written as \n.
  const pem = env.PRIVATE_KEY ? env.PRIVATE_KEY.replaceAll("\\n", "\n") : readKeyFile(env.PRIVATE_KEY_PATH ?? "");
  try {
    return createPrivateKey(pem).export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    throw new InputError(
      `${env.PRIVATE_KEY ? "PRIVATE_KEY" : "PRIVATE_KEY_PATH"} does not hold a private key in PEM form`,
    );
  }
}

function readKeyFile(path: string): string {
  if (path.includes("PRIVATE KEY")) throw new InputError("PRIVATE_KEY_PATH holds a key, which belongs in PRIVATE_KEY");
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    throw new InputError(`PRIVATE_KEY_PATH cannot be read: ${messageOf(error)}`);
  }
}
