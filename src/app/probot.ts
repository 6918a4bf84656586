import { Probot, ProbotOctokit } from "probot";
import type { AppSettings } from "./settings.ts";

interface ClientOptions {
  readonly auth: { readonly request: ProbotOctokit["request"] };
}

export function openProbot({
  appId,
  privateKey,
  webhookSecret: secret,
  apiUrl: baseUrl,
}: AppSettings): Promise<Probot> {
  // Probot leaves `baseUrl` out of the client that asks for installation tokens, which would go to github.com.
  const Octokit = ProbotOctokit.defaults(({ auth, ...options }: ClientOptions) => ({
    ...options,
    auth: { ...auth, request: auth.request.defaults({ baseUrl }) },
  }));
  return new Probot({ appId, privateKey, secret, baseUrl, Octokit, logLevel: "info", logFormat: "json" }).ready();
}
