// Preloaded into the Action and the App, so that a client that forgets GITHUB_API_URL fails without leaving the machine.
const { fetch } = globalThis;

globalThis.fetch = async (url, options) => {
  if (new URL(url).hostname !== "127.0.0.1") throw new Error(`A test tried to reach ${url}`);
  return fetch(url, options);
};
