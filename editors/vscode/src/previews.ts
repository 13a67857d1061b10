import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import * as cleave from "./protocol";

const SCHEME = "cleave-preview";

/** Shows what an offer would do, as a diff. */
export class Previews implements vscode.Disposable {
  private text = "";
  private turn = 0;
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: () => this.text,
  });

  async show(client: LanguageClient, document: vscode.TextDocument, offer: cleave.Offer) {
    await this.close();
    const turn = this.turn;
    const checked = await client.sendRequest(cleave.extract, offer);
    if (turn !== this.turn || checked?.version !== document.version) return;
    this.text = checked.edits.reduceRight((text, edit) => {
      const { start, end } = client.protocol2CodeConverter.asRange(edit.range);
      const [from, to] = [document.offsetAt(start), document.offsetAt(end)];
      return text.slice(0, from) + edit.newText + text.slice(to);
    }, document.getText());
    // VS Code keeps the text of a URI that it has seen.
    const after = document.uri.with({ scheme: SCHEME, query: String(turn) });
    const options = { preserveFocus: true, preview: false };
    await vscode.commands.executeCommand("vscode.diff", document.uri, after, offer.title, options);
  }

  /** Also drops a diff that is still being computed. Tells whether one was open. */
  async close(): Promise<boolean> {
    this.turn++;
    const tabs = vscode.window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter(
        ({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME,
      );
    return tabs.length > 0 && vscode.window.tabGroups.close(tabs, true);
  }

  dispose(): void {
    this.provider.dispose();
  }
}
