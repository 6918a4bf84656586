import nock from "nock";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../../src/github/client.ts";
import { describeFailure, isForbidden, rateLimitSeconds } from "../../src/github/failures.ts";

beforeAll(() => nock.disableNetConnect());
afterAll(() => nock.restore());

const HOST = "https://github.example.test";
const PULL = "/repos/acme/infra/pulls/1";
const at = (baseUrl) =>
  connect({ baseUrl, token: "ghs_secret", owner: "acme", repo: "infra", maxWaitSeconds: 5 }, () => {});
const getPull = ({ reader, name }) => reader.pulls.get({ ...name, pull_number: 1 });

test.each([
  [HOST, "", "/graphql"],
  [`${HOST}/api/v3`, "/api/v3", "/api/graphql"],
  [`${HOST}/api/v3/`, "/api/v3", "/api/graphql"],
])("%s is asked at its own REST and GraphQL paths", async (baseUrl, rest, graphql) => {
  const scope = nock(HOST, { reqheaders: { authorization: "token ghs_secret" } });
  scope
    .get(rest + PULL)
    .reply(200, {})
    .post(graphql)
    .reply(200, { data: {} });
  await getPull(at(baseUrl));
  await at(baseUrl).query("query { viewer { login } }");
  expect(scope.isDone()).toBe(true);
});

test("a read is retried after an outage", async () => {
  nock(HOST).get(PULL).reply(503).get(PULL).reply(200, { state: "open" });
  expect((await getPull(at(HOST))).data.state).toBe("open");
});

test.each([
  [403, "Resource not accessible by integration", {}, undefined],
  [403, "You have exceeded a secondary rate limit", {}, 60],
  [403, "Slow down", { "retry-after": "90" }, 90],
  [429, "Too many requests", {}, 60],
])("%i, %s, is told apart from a missing permission", async (status, message, headers, seconds) => {
  nock(HOST).get(PULL).reply(status, { message }, headers);
  const error = await getPull(at(HOST)).catch((error) => error);
  expect([rateLimitSeconds(error), isForbidden(error)]).toEqual([seconds, seconds === undefined]);
});

test("a failure is one line with the route and the answer", async () => {
  nock(HOST).get(PULL).reply(401, { message: "Bad\ncredentials" });
  expect(await getPull(at(HOST)).catch(describeFailure)).toBe(
    `GitHub answered 401 to GET ${HOST}${PULL}: Bad credentials`,
  );
});
