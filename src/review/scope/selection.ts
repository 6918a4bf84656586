import { posix } from "node:path";
import { directoryOf, isWithin } from "../../source/snapshot.ts";
import { isModuleFile } from "../../terraform/files.ts";
import { UNIT_FILE } from "../../terragrunt/file.ts";
/** The folders and files that a review was asked to report on. A file stands for the modules that own or load it. */
export class Selection {
  readonly #folders: readonly string[];
  readonly #files: ReadonlySet<string>;
  readonly #modules: Set<string>;

  constructor({ folders, files }: Paths) {
    this.#folders = folders;
    this.#files = new Set(files);
    this.#modules = new Set(
      files.filter((it) => isModuleFile(it) || posix.basename(it) === UNIT_FILE).map(directoryOf),
    );
  }

  /** `users` are the root modules, Terragrunt units or files through which the path is reached. */
  has(path: string, users: readonly (string | undefined)[]): boolean {
    const isNamed = (it: string): boolean =>
      this.#files.has(it) ||
      this.#folders.some((folder) => isWithin(folder, it)) ||
      (isModuleFile(it) && this.#modules.has(directoryOf(it)));
    return isNamed(path) || users.some((it) => it !== undefined && (isNamed(it) || this.#modules.has(it)));
  }

  /** Only evaluation shows which root module loads a file, so each is offered here before it is examined. */
  offer(directory: string, loaded: () => Iterable<string>): void {
    if (this.#files.size === 0) return;
    for (const path of loaded()) if (this.#files.has(path) && !isModuleFile(path)) this.#modules.add(directory);
  }
}

export interface Paths {
  readonly folders: readonly string[];
  readonly files: readonly string[];
}
