import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { tell } from "./messages";
import type * as cleave from "./protocol";

export const CHANGED = "The file changed meanwhile, so nothing was edited.";

/** Makes it one undo step. The focus stays where it is, since the user may be typing there. */
export async function applyEdit(
  client: LanguageClient,
  document: vscode.TextDocument,
  checked: cleave.CheckedEdit,
): Promise<void> {
  const { asRange, asUri } = client.protocol2CodeConverter;
  const edit = new vscode.WorkspaceEdit();
  for (const { uri, text } of checked.created) {
    edit.createFile(asUri(uri), { contents: await encodedLike(document, text) });
  }
  checked.edits.forEach((each) => edit.replace(document.uri, asRange(each.range), each.newText));
  if (document.version !== checked.version) return void tell(CHANGED);
  if (!(await vscode.workspace.applyEdit(edit))) void tell("VS Code could not make the edit.");
}

/** Only VS Code 1.100 and later tell a document's encoding, and the types are those of 1.91. */
async function encodedLike(document: vscode.TextDocument, text: string): Promise<Uint8Array> {
  const { encoding } = document as { encoding?: string };
  return encoding ? (vscode.workspace as any).encode(text, { encoding }) : Buffer.from(text);
}

/** What the document would be. */
export function textAfter(document: vscode.TextDocument, checked: cleave.CheckedEdit): string {
  const edits = checked.edits.map(({ range: { start, end }, newText }) => ({
    from: document.offsetAt(new vscode.Position(start.line, start.character)),
    to: document.offsetAt(new vscode.Position(end.line, end.character)),
    newText,
  }));
  return edits
    .sort((a, b) => a.from - b.from)
    .reduceRight(
      (text, { from, to, newText }) => text.slice(0, from) + newText + text.slice(to),
      document.getText(),
    );
}
