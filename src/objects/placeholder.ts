const SIGNS = new RegExp(
  [
    // Shells, Terraform, Kustomize, template engines, and tools that decrypt.
    /\$[{(A-Za-z_]|\{\{|\{%|[#%]\{|^ENC\[|^ref\+\w+:|^vault:\S*[/#]/,
    /<[^<>]{1,80}>|__\w{1,80}__|%\w+%|@\w+@|\{[\w.-]+\}|^\[[A-Z_ -]+\]$|^\.\.\.$/,
    // What people leave for sed.
    /(?<![a-zA-Z\d])[A-Z][A-Z\d]*_[A-Z]|^#[A-Z]{3}/,
    /(?<![a-zA-Z])(NAME(SPACE)?|PROJECT|ENV(IRONMENT)?|HOST(NAME)?|DOMAIN|VERSION|TAG|PORT|REPLICAS|TODO|TBD|XXX+)(?![a-zA-Z])/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const WORDS =
  /replace.?(me|this|with|d)|change.?(me|this|it)|placeholder|overrid|patched|redacted|^your.|^insert|fixme/i;

/** Whether text in plain YAML looks as if a tool or a person is to replace it before a cluster sees it. */
export function looksLikePlaceholder(text: string): boolean {
  return SIGNS.test(text) || WORDS.test(text);
}
