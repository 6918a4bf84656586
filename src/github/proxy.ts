import { EnvHttpProxyAgent, setGlobalDispatcher } from "undici";

/** Node's `fetch` ignores `https_proxy` and `no_proxy`. This is for the whole process, so only entry points call it. */
export function useProxyFromEnvironment(): void {
  setGlobalDispatcher(new EnvHttpProxyAgent());
}
