import * as vscode from "vscode";
import type { Connection } from "./connection";
import * as cleave from "./protocol";

const VIEW = "cleave.worstMethods";

/** The view that ranks the workspace's flagged methods. It scans only while it is open. */
export class WorstMethods implements vscode.TreeDataProvider<cleave.RankedMethod> {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView(VIEW, { treeDataProvider: this });
  private readonly listeners = [
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.changed.fire()),
    vscode.workspace.onDidSaveTextDocument(({ languageId }) => {
      if (languageId === "java") this.changed.fire();
    }),
  ];
  private rescan = true;

  constructor(private readonly server: Connection) {}

  async show(): Promise<void> {
    this.rescan = true;
    this.changed.fire();
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  }

  async getChildren(): Promise<cleave.RankedMethod[]> {
    const client = await this.server.started();
    const params = { rescan: this.rescan };
    this.rescan = false;
    const methods = (await client?.sendRequest(cleave.worstMethods, params)) ?? [];
    this.view.description = "by cognitive complexity";
    this.view.message = methods.length > 0 ? undefined : "No method is flagged.";
    return methods;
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
    [this.changed, this.view, ...this.listeners].forEach((each) => each.dispose());
  }
}
