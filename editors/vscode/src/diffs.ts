import * as vscode from "vscode";
import { textAfter } from "./edits";
import type * as cleave from "./protocol";

const SCHEME = "cleave-preview";

/** The tab that shows what an edit would do. Both its sides are copies, so no key edits a file. */
export class DiffTab implements vscode.Disposable {
  private static count = 0;
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    onDidChange: this.changed.event,
    provideTextDocumentContent: (uri) => this.texts.get(uri.query) ?? "",
  });
  private readonly before: vscode.Uri;
  private readonly after: vscode.Uri;
  private readonly created: vscode.Uri;

  constructor(
    private readonly document: vscode.TextDocument,
    private readonly title: string,
  ) {
    // VS Code keeps the text of a URI that it has seen.
    const copy = (uri: vscode.Uri) => uri.with({ scheme: SCHEME, query: `${DiffTab.count++}` });
    this.before = copy(document.uri);
    this.after = copy(document.uri);
    this.created = copy(vscode.Uri.joinPath(document.uri, "..", "the new class.java"));
    this.texts.set(this.before.query, document.getText());
    this.show(undefined);
  }

  get tab(): vscode.Tab | undefined {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    return tabs.find((tab) => tab.label.startsWith(this.title));
  }

  async open(createsFile: boolean): Promise<void> {
    const own = [this.after, this.before, this.after];
    const files = createsFile ? [[this.created, undefined, this.created], own] : [own];
    await vscode.commands.executeCommand("vscode.changes", this.title, files);
    await vscode.commands.executeCommand("workbench.action.keepEditor");
  }

  /** Without an edit, it shows no difference. */
  show(edit: cleave.CheckedEdit | null | undefined): void {
    const after = edit ? textAfter(this.document, edit) : this.texts.get(this.before.query);
    this.texts.set(this.after.query, after ?? "");
    this.texts.set(this.created.query, edit?.created[0]?.text ?? "");
    [this.after, this.created].forEach((uri) => this.changed.fire(uri));
  }

  async dispose(): Promise<void> {
    if (this.tab) await vscode.window.tabGroups.close(this.tab, true);
    [this.provider, this.changed].forEach((each) => each.dispose());
  }
}
