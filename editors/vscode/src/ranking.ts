import * as vscode from "vscode";
import type { Connection } from "./connection";
import { unlinked } from "./messages";
import * as cleave from "./protocol";

const VIEW = "cleave.worstMethods";
const PAUSE_MS = 500;
/** Sources, settings and baselines; and names without an extension, which may be folders. */
const BEARS_ON_FINDINGS = /(\.(java|toml|jsonl?|gitignore)|\/[^./]*)$/;

/** The view that ranks the workspace's flagged methods. It scans only while it is open. */
export class WorstMethods implements vscode.TreeDataProvider<cleave.RankedMethod> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this });
  private readonly files = vscode.workspace.createFileSystemWatcher("**");
  private readonly listeners = [
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.refreshSoon()),
    ...[this.files.onDidCreate, this.files.onDidChange, this.files.onDidDelete].map((onEvent) =>
      onEvent(({ path }) => {
        if (BEARS_ON_FINDINGS.test(path) && !path.includes("/.git/")) this.refreshSoon();
      }),
    ),
  ];
  private rescan = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Connection) {}

  async show(): Promise<void> {
    if (!(await this.server.required())) return; // The view exists once the server runs.
    this.rescan = true;
    this.changed.fire();
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  /** A checkout changes many files at once. */
  refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.changed.fire(), PAUSE_MS);
  }

  async getChildren(): Promise<cleave.RankedMethod[]> {
    this.view.description = "by cognitive complexity";
    try {
      const methods = await this.scan();
      this.view.message = methods.length > 0 ? undefined : "No method is flagged.";
      return methods;
    } catch (error) {
      this.view.message = unlinked((error as Error).message);
      return [];
    }
  }

  getTreeItem(method: cleave.RankedMethod): vscode.TreeItem {
    const uri = vscode.Uri.parse(method.location.uri);
    const { line, character } = method.location.range.start;
    const selection = new vscode.Range(line, character, line, character);
    const dot = method.name.lastIndexOf(".");
    return {
      label: `${method.cognitive} · ${method.name.slice(dot + 1)}`,
      description: method.name.slice(0, Math.max(dot, 0)),
      tooltip: `${vscode.workspace.asRelativePath(uri)}:${line + 1}\n${method.message}`,
      iconPath: new vscode.ThemeIcon("symbol-method"),
      command: { title: "Open", command: "vscode.open", arguments: [uri, { selection }] },
    };
  }

  dispose(): void {
    clearTimeout(this.timer);
    [this.changed, this.view, this.files, ...this.listeners].forEach((each) => each.dispose());
  }

  private async scan(): Promise<cleave.RankedMethod[]> {
    const client = await this.server.started();
    if (!client) throw new Error("Cleave's server is not running.");
    if (!vscode.workspace.workspaceFolders) throw new Error("Open a folder to rank its methods.");
    const params = { rescan: this.rescan };
    this.rescan = false;
    return client.sendRequest(cleave.worstMethods, params);
  }
}
