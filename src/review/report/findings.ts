import { fieldName } from "../../checks/support/change-wording.ts";
import { objectName } from "../../checks/support/wording.ts";
import { groupBy } from "../../group-by.ts";
import { isResource } from "../../objects/object.ts";
import { api } from "../../objects/view.ts";
import type { Severity } from "../../report.ts";
import { contains, locate } from "../../source/file.ts";
import { code, listed } from "../../text/markdown.ts";
import { isSensitive } from "../../value/cursor.ts";
import { digest } from "../../value/unknown.ts";
import { compareText } from "../../value/value.ts";
import type { Sighting } from "../examine/sighting.ts";
import { assumptionOf } from "../examine/sighting.ts";
import type { Choice } from "../fix/choose.ts";
import type { PlacedSighting, Sightings } from "../gather/gather.ts";
import type { DetailedFinding, DetailedFix } from "../result.ts";
import type { Review } from "../review.ts";
import type { Secrets } from "../secrets/secrets.ts";
import { affectedBy, whereSentence } from "./affects.ts";

const RANK: Readonly<Record<Severity, number>> = { error: 0, warning: 1, notice: 2 };
const EXCERPT_LINES = 4;
const NAMED_INSTANCES = 5;
/** Up to this many findings with one cause are each shown in full. */
const SHOWN_APART = 3;

export function findingOf(
  review: Review,
  sightings: Sightings,
  { fixes, obstacle }: Choice,
  secrets: Secrets,
): DetailedFinding {
  const [first] = sightings;
  const { check, trap, object, placing } = first;
  const { at } = placing;
  const location = locate(at);
  const configured = review.settings.rules?.[check.id];
  const assumed = assumptionOf(first);
  const others = [...new Set(sightings.map((it) => it.object.address))].filter(
    (it) => !it.endsWith(object.address) && !object.address.endsWith(it),
  );
  const named = others.length > NAMED_INSTANCES ? [`${others.length} more instances`] : others.map(code);
  const affects = affectedBy(sightings).map((it) =>
    secrets.isSensitive(it.object ?? "") ? { ...it, object: null } : it,
  );
  const where = whereSentence(affects, first);
  const sentences = [
    wordingOf(first),
    fixes[0]?.remedy.note,
    at !== first.at && `The resource is ${code(object.address)} in ${code(first.at.file.path)}.`,
    where ?? (others.length > 0 && `The same goes for ${listed(named)}.`),
    assumed && `This rests on the default of ${code(assumed)}.`,
    obstacle && `No fix is suggested, because ${obstacle.reason}.`,
  ];
  const [fix = null, ...otherFixes] = fixes.map(
    ({ remedy: { kind, title }, edits }): DetailedFix => ({ kind, title, edits }),
  );
  const { folder, identity } = identify(first);
  const shownLines = Math.min(EXCERPT_LINES, location.endLine - location.line + 1);
  return {
    rule: check.id,
    // A notice says that something could not be judged, whatever weight the rule is given.
    severity:
      configured && configured !== "off" && trap.severity !== "notice" ? configured : (trap.severity ?? check.severity),
    title: secrets.withoutSensitive(trap.title),
    message: secrets.withoutSensitive(sentences.filter(Boolean).join(" ")),
    ...location,
    side: at.file.side,
    address: object.address,
    affects,
    fingerprint: digest(`${folder}\n${identity}`),
    fix,
    otherFixes,
    related: placing.related,
    excerpt: Array.from({ length: shownLines }, (_, index) => secrets.masked(at.file, location.line + index)),
    identity,
    cause: `${check.id} ${trap.problem} ${secrets.withoutSensitive(trap.title)}`,
    isOfChange: first.isOfChange ?? false,
    evidence: check.evidence,
  };
}

/** A rule that judges a value may quote any part of it, or something worked out from it. */
function wordingOf({ check, trap, object, isOfChange }: Sighting): string {
  // The rules for Secrets never show a value.
  const isHidden =
    isSensitive(trap.place) &&
    trap.place.isKnown &&
    !isOfChange &&
    !trap.isDiscreet &&
    api(object).secretMaps().length === 0;
  return isHidden
    ? `${check.summary}. The value of ${fieldName(trap.place)} in ${objectName(object)} is sensitive, so the details are left out: see \`kubesnag explain ${check.id}\`.`
    : trap.message;
}

/** A finding in a resource's own block belongs to the block, whichever instances and callers it has. */
function identify({ check, trap, object, placing, examination: { unit, base, head } }: PlacedSighting): {
  folder: string;
  identity: string;
} {
  const isInBlock = isResource(object) && object.blocks.some((block) => contains(block, placing.anchor));
  const subject = isInBlock ? `${object.type}.${object.label}` : object.address;
  const folder = isInBlock && object.module.caller ? object.module.module.directory : (base ?? head)?.path;
  const parts = [check.id, trap.problem, subject, trap.place.label];
  if (!placing.isInEnvironment) return { folder: folder ?? "", identity: digest(parts.join("\n")) };
  return {
    folder: placing.at.file.path,
    identity: digest([...parts, ...(unit.environment?.chosen?.values() ?? [])].join("\n")),
  };
}

/** Worst first, with every fingerprint unique. */
export function ordered<Item extends DetailedFinding>(findings: readonly Item[]): Item[] {
  const byPlace = findings.toSorted(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.rule, b.rule),
  );
  const byCause = groupBy(findings, ({ cause }) => cause);
  const counts = new Map<string, number>();
  const unique = byPlace.map((finding) => {
    const count = counts.get(finding.fingerprint) ?? 0;
    counts.set(finding.fingerprint, count + 1);
    const fingerprint = count === 0 ? finding.fingerprint : digest(`${finding.fingerprint} ${count}`);
    return {
      ...finding,
      fingerprint,
      cause: (byCause.get(finding.cause)?.length ?? 0) > SHOWN_APART ? finding.cause : fingerprint,
    };
  });
  return unique.sort((a, b) => RANK[a.severity] - RANK[b.severity]);
}
