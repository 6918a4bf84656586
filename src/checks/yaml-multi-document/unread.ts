import type { KubectlResource, Resource } from "../../objects/object.ts";
import type { TextDocument } from "../../terraform/yaml-text.ts";
import { laterDocument } from "../../terraform/yaml-text.ts";
import { code } from "../../text/markdown.ts";
import type { Cursor } from "../../value/cursor.ts";
import type { Trap } from "../support/check.ts";
import { objectName } from "../support/wording.ts";

export const USE_DATA_SOURCE =
  "Give each document its own resource, or use `for_each` over the `manifests` of a `kubectl_file_documents`, with a `moved` block for what exists.";

/** Both providers read the first document of a text, and say nothing about the rest. */
export function unreadDocuments(object: Resource): Trap[] {
  if (object.form === "kubectl") return inBody(object);
  if (object.form !== "helm") return [];
  return object.entries.flatMap((entry, index) => {
    const later = laterDocument(entry);
    if (!later) return [];
    return {
      ...about(object.body.field("values").item(index), later),
      problem: "unread",
      title: "Helm reads only the first document of these values",
      message: `A second document starts ${where(later)}. The apply succeeds, and ${objectName(object)} gets none of the values from there on. Join the documents, or make each an entry of \`values\`.`,
    };
  });
}

function inBody({ yaml, text, body, kind, apiVersion, repeatedBy }: KubectlResource): Trap[] {
  const later = laterDocument(yaml);
  if (body.isAbsent && text?.kind === "scalar" && text.value !== null && !text.assumed && !repeatedBy) {
    const cause = later
      ? `The content starts only in the document ${where(later)}, and the provider reads the first.`
      : "The text holds no document.";
    return [
      {
        ...about(body, later),
        problem: "blank",
        title: "The first document of `yaml_body` is empty",
        message: `${cause} The plan fails with \`Object 'Kind' is missing\`. ${later ? "Delete the first `---`." : USE_DATA_SOURCE}`,
      },
    ];
  }
  if (kind === "List" && apiVersion === "v1") {
    return [
      {
        problem: "list",
        place: body.field("kind"),
        title: "`kubectl_manifest` cannot apply a `List`",
        message: "The plan passes, and the apply fails. Use `for_each` over the items.",
      },
    ];
  }
  if (!later) return [];
  return [
    {
      ...about(body, later),
      problem: "unread",
      title: "`yaml_body` applies only its first document",
      message: `A second document starts ${where(later)}. The apply succeeds, and nothing from there on is created. An object whose document was the first until now is deleted. ${USE_DATA_SOURCE}`,
    },
  ];
}

function about(place: Cursor, later: TextDocument | undefined): Pick<Trap, "place" | "at" | "related" | "isDiscreet"> {
  return { place, isDiscreet: true, ...(later && { at: later.start, related: [later.start] }) };
}

function where({ start: { file, start } }: TextDocument): string {
  return `on line ${file.lineAt(start)} of ${code(file.path)}`;
}
