import { isIP } from "node:net";
import { betweenHoles } from "../../value/unknown.ts";
import type { Field } from "../field.ts";
import type { Requirement } from "./requirement.ts";
import { between, judgedText, wrong } from "./requirement.ts";

/** A kind of text that the server asks for. */
export interface Format {
  /** Follows "needs". */
  readonly needs: string;
  test(text: string): boolean;
  /** If it refuses a text with a letter in place of each unknown part, it refuses it whatever those parts are. */
  readonly judgesParts?: boolean;
}

const LABEL = "[a-z\\d](?:[-a-z\\d]*[a-z\\d])?";
const QUALIFIED = /^[a-z\d](?:[-\w.]*[a-z\d])?$/i;

function pattern(source: RegExp, longest: number, needs: string): Format {
  return {
    needs: `at most ${longest} ${needs}`,
    test: (text) => text.length <= longest && source.test(text),
    judgesParts: true,
  };
}

const ENDS = "with a letter or digit at each end";
export const DNS_LABEL: Format = pattern(new RegExp(`^${LABEL}$`), 63, `lower-case letters, digits and \`-\`, ${ENDS}`);
export const SUBDOMAIN: Format = pattern(
  new RegExp(`^${LABEL}(?:\\.${LABEL})*$`),
  253,
  `lower-case letters, digits, \`-\` and \`.\`, ${ENDS} and around each dot`,
);
export const LETTER_FIRST: Format = pattern(
  new RegExp(`^(?=[a-z])${LABEL}$`),
  63,
  "lower-case letters, digits and `-`, with a letter first and no `-` last",
);
export const LABEL_VALUE: Format = pattern(
  new RegExp(`^$|${QUALIFIED.source}`, "i"),
  63,
  `letters, digits, \`-\`, \`_\` and \`.\`, ${ENDS}`,
);
export const PORT_NAME: Format = pattern(
  /^(?=.*[a-z])[a-z\d]+(?:-[a-z\d]+)*$/,
  15,
  "lower-case letters, digits and single inner dashes, with at least one letter",
);
export const CONFIG_KEY: Format = pattern(/^(?!\.$|\.\.)[-\w.]+$/, 253, "letters, digits, `-`, `_` and `.`");

export const QUALIFIED_NAME: Format = {
  needs: `${LABEL_VALUE.needs}, which may follow one lower-case domain and a \`/\``,
  test(text) {
    const slash = text.indexOf("/");
    const name = text.slice(slash + 1);
    return name !== "" && LABEL_VALUE.test(name) && (slash < 0 || SUBDOMAIN.test(text.slice(0, slash)));
  },
};

export const PATH_SEGMENT: Format = {
  needs: "a name without `/` or `%`",
  test: (text) => !/[/%]|^\.\.?$/.test(text),
  judgesParts: true,
};

export const RELATIVE_PATH: Format = {
  needs: "a relative path without `..`",
  test: (text) => !/^\/|(^|\/)\.\.(\/|$)/.test(text),
  judgesParts: true,
};

export const NO_BACKSTEPS: Format = { needs: "a path without `..`", test: (text) => !text.split("/").includes("..") };

/** Most fields still take leading zeros, which Node does not. */
export function isAddress(text: string): boolean {
  return !text.includes("%") && isIP(text.replace(/(^|\.)0+(?=\d)/g, "$1")) !== 0;
}

export const IP: Format = { needs: "an IP address", test: isAddress };

export const CIDR: Format = {
  needs: "an address range such as `10.0.0.0/8`",
  test(text) {
    const [, address = "", bits] = /^(.*)\/(\d+)$/.exec(text) ?? [];
    return isAddress(address) && Number(bits) <= (address.includes(":") ? 128 : 32);
  },
};

export const HOST: Format = {
  needs: "a host name in lower case, with no scheme, port or path, and a wildcard only as a leading `*.`",
  test: (text) => SUBDOMAIN.test(text.replace(/^\*\./, "")),
};

export function holds(format: Format): Requirement {
  return (field) => {
    const text = judgedText(field) ?? (format.judgesParts ? withLettersInHoles(field) : undefined);
    return text === undefined || format.test(text) ? [] : wrong(field, format.needs);
  };
}

export function matching(source: RegExp, needs: string): Requirement {
  return holds({ needs, test: (text) => source.test(text) });
}

/** Of a map. */
export function keysHold(format: Format): Requirement {
  return (map) =>
    map.members
      .filter((field) => !field.isAbsent && !format.test(String(field.step)))
      .map((field) => ({ field, problem: "key", demand: `needs ${format.needs}` }));
}

/** The most favourable text for a string with unknown parts. */
export function withLettersInHoles({ content, place }: Field): string | undefined {
  const parts = content === "opaque" && place.unknown ? betweenHoles(place.unknown.text) : [];
  // Beside a blank in a template, an unknown part may be more lines of YAML.
  return parts.length > 1 && !parts.some((it) => /^\s|\s$/.test(it)) ? parts.join("a") : undefined;
}

export const dnsLabel: Requirement = holds(DNS_LABEL);
export const subdomain: Requirement = holds(SUBDOMAIN);
export const qualifiedName: Requirement = holds(QUALIFIED_NAME);
export const portNumber: Requirement = between(1, 65535);

export const portNumberOrName: Requirement = (field) => {
  if (field.number !== undefined) return portNumber(field);
  if (!/^\d+$/.test(field.text ?? "")) return holds(PORT_NAME)(field);
  return wrong(field, "a port's name, or a number without quotes");
};

/** The number in a count or a percentage. */
export function amountOf(field: Field): number | undefined {
  return field.number ?? (/^\d+%$/.test(field.text ?? "") ? Number.parseInt(field.text as string, 10) : undefined);
}

export function countOrPercent(mostPercent: number = Infinity): Requirement {
  return (field) => {
    if (field.text === undefined) return [];
    const amount = amountOf(field) ?? -1;
    if (amount < 0) return wrong(field, "a whole number without quotes, or a percentage such as `25%`");
    return field.number === undefined && amount > mostPercent ? wrong(field, `at most ${mostPercent}%`) : [];
  };
}
