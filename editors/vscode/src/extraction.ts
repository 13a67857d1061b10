// Applies an offer and opens rename on any new method, both within one undo step.
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import * as cleave from "./protocol";

export async function applyOffer(client: LanguageClient, offer: cleave.Offer): Promise<void> {
  const checked = await client.sendRequest(cleave.extract, offer);
  if (!checked) return; // The server has said why.
  const editor = await vscode.window.showTextDocument(vscode.Uri.parse(offer.uri));
  const undoStops = { undoStopBefore: true, undoStopAfter: !checked.name };
  if ((await apply(client, editor, checked, undoStops)) && checked.name) {
    await rename(client, editor);
  }
}

async function apply(
  client: LanguageClient,
  editor: vscode.TextEditor,
  checked: cleave.CheckedEdit,
  undoStops: { undoStopBefore: boolean; undoStopAfter: boolean },
): Promise<boolean> {
  const { asRange } = client.protocol2CodeConverter;
  const replace = (builder: vscode.TextEditorEdit) =>
    checked.edits.forEach((edit) => builder.replace(asRange(edit.range), edit.newText));
  if (editor.document.version !== checked.version || !(await editor.edit(replace, undoStops))) {
    void vscode.window.showWarningMessage("The file changed meanwhile, so nothing was edited.");
    return false;
  }
  if (!checked.name) return true;
  const name = asRange(checked.name);
  editor.selection = new vscode.Selection(name.start, name.start);
  editor.revealRange(name, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  return true;
}

/** Cleave provides this one rename only, so the Java extension keeps all others. */
async function rename(client: LanguageClient, editor: vscode.TextEditor): Promise<void> {
  const provider = vscode.languages.registerRenameProvider("java", {
    async provideRenameEdits(document, position, newName) {
      const at = client.code2ProtocolConverter.asTextDocumentPositionParams(document, position);
      const checked = await client.sendRequest(cleave.rename, { ...at, newName });
      if (checked)
        await apply(client, editor, checked, { undoStopBefore: false, undoStopAfter: true });
      // Edits returned here would be an undo step of their own, and after an error VS Code would
      // let the next provider make the rename that Cleave has refused.
      return new vscode.WorkspaceEdit();
    },
  });
  try {
    await vscode.commands.executeCommand("editor.action.rename");
  } finally {
    provider.dispose();
  }
}
