import type { Anchor } from "./anchor.ts";
import type { Repository } from "./client.ts";
import { describeFailure } from "./failures.ts";
import { type FindingMarker, readMarker } from "./marker.ts";

export interface Thread {
  readonly id: string;
  readonly isResolved: boolean;
}

export interface PostedComment {
  readonly id: number;
  readonly body: string;
  readonly marker: FindingMarker;
  readonly path: string;
  readonly link: string;
  /** Where GitHub shows it now. Undefined when it is outdated. */
  readonly anchor: Anchor | undefined;
  readonly thread: Thread | undefined;
}

/** What we have said on a pull request so far. It is the only state there is. */
export interface Posted {
  readonly comments: readonly PostedComment[];
  readonly summary: { readonly id: number; readonly body: string } | undefined;
}

interface ReviewComment {
  readonly path: string;
  readonly line?: number | null;
  readonly start_line?: number | null;
  readonly side?: "LEFT" | "RIGHT";
  readonly subject_type?: string;
}

interface ThreadPage {
  readonly repository: {
    readonly pullRequest: {
      readonly reviewThreads: {
        readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
        readonly nodes: readonly (Thread & { readonly comments: { readonly nodes: { fullDatabaseId: string }[] } })[];
      };
    };
  };
}

const THREADS = `query($owner: String!, $repo: String!, $number: Int!, $cursor: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $cursor) {
        pageInfo { hasNextPage endCursor }
        nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`;

/** `assumedLogin` names the token's owner in case GitHub will not. */
export async function listPosted(
  repository: Repository,
  number: number,
  assumedLogin: () => Promise<string>,
): Promise<Posted> {
  const { reader, name } = repository;
  const [inline, general] = await Promise.all([
    reader.paginate(reader.pulls.listReviewComments, { ...name, pull_number: number, per_page: 100 }),
    reader.paginate(reader.issues.listComments, { ...name, issue_number: number, per_page: 100 }),
  ]);
  const marked = inline.flatMap((comment) => {
    const marker = readMarker(comment.body);
    return marker?.kind === "finding" && !comment.in_reply_to_id ? [{ ...comment, marker }] : [];
  });
  const summaries = general.filter(({ body }) => readMarker(body)?.kind === "summary");
  if (marked.length + summaries.length === 0) return { comments: [], summary: undefined };

  const [login, threads] = await Promise.all([
    viewerLogin(repository).catch(assumedLogin),
    marked.length > 0 ? listThreads(repository, number) : undefined,
  ]);
  // Anyone can paste a marker. GraphQL may name a bot without the suffix that REST gives it.
  const isOurs = ({ user }: { user: { login: string } | null }): boolean =>
    user?.login === login || user?.login === `${login}[bot]`;
  const summary = summaries.find(isOurs);
  return {
    comments: marked.filter(isOurs).map((comment) => {
      const { id, body, marker, path, html_url: link } = comment;
      return { id, body, marker, path, link, anchor: anchorOf(comment), thread: threads?.get(id) };
    }),
    summary: summary && { id: summary.id, body: summary.body ?? "" },
  };
}

function anchorOf({ path, line, start_line, side, subject_type }: ReviewComment): Anchor | undefined {
  if (subject_type === "file") return { on: "file", file: path };
  return line ? { on: side ?? "RIGHT", file: path, line: start_line ?? line, endLine: line } : undefined;
}

async function viewerLogin({ query }: Repository): Promise<string> {
  type Data = { readonly viewer: { readonly login: string } };
  return (await query<Data>("query { viewer { login } }")).viewer.login;
}

/** By the id of each thread's first comment. */
async function listThreads({ query, name, warn }: Repository, number: number): Promise<Map<number, Thread>> {
  const threads = new Map<number, Thread>();
  try {
    let cursor: string | null = null;
    do {
      const page: ThreadPage = await query(THREADS, { ...name, number, cursor });
      const { nodes, pageInfo } = page.repository.pullRequest.reviewThreads;
      for (const { id, isResolved, comments } of nodes) {
        if (comments.nodes[0]) threads.set(Number(comments.nodes[0].fullDatabaseId), { id, isResolved });
      }
      cursor = pageInfo.hasNextPage ? pageInfo.endCursor : null;
    } while (cursor);
  } catch (error) {
    warn(`Could not tell which threads are resolved. ${describeFailure(error)}`);
  }
  return threads;
}

/** By fingerprint, the address of each open comment. */
export function linksOf({ comments }: Posted): Map<string, string> {
  return new Map(comments.flatMap(({ marker, link }) => (marker.state === "open" ? [[marker.fingerprint, link]] : [])));
}
