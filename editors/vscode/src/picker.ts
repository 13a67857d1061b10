// Lists a method's offers, and highlights the lines of the one in focus.
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { carryOut } from "./extraction";
import { tell } from "./messages";
import * as cleave from "./protocol";
import type { ReviewView } from "./review";

/** Without an offer, its label says why something is not offered. */
interface Row extends vscode.QuickPickItem {
  offer?: cleave.Offer;
}

const REVIEW = { iconPath: new vscode.ThemeIcon("diff"), tooltip: "Review the Diff" };
const NOTHING =
  "Cleave has no suggestion here. To choose for yourself, select statements and use Refactor.";

export async function pickOffer(client: LanguageClient, at: cleave.At, review: ReviewView) {
  const found = await offersAt(client, at);
  if (!found) return;
  const rows = [
    ...found.offers.map((offer) => ({
      label: offer.title,
      detail: offer.gain,
      buttons: [REVIEW],
      offer,
    })),
    ...found.reasons.map((label) => ({ label, iconPath: new vscode.ThemeIcon("circle-slash") })),
  ];
  const chosen = await choose(client, found.editor, rows);
  if (chosen?.offer) await carryOut(client, chosen.offer, review);
  else if (chosen) void tell(chosen.label);
}

/** The first offer is the whole fix. */
export async function reviewFix(client: LanguageClient, at: cleave.At, review: ReviewView) {
  const offer = (await offersAt(client, at))?.offers[0];
  if (offer) await review.open(client, offer);
}

/** Undefined if there are none, or if the user has gone to another file meanwhile. */
async function offersAt(client: LanguageClient, at: cleave.At) {
  const [offers, reasons] = await Promise.all([
    client.sendRequest(cleave.offers, at),
    client.sendRequest(cleave.reasons, at),
  ]);
  const editor = vscode.window.activeTextEditor;
  if (offers.length === 0) void tell([...reasons, NOTHING].join(". "), "info");
  const isStillThere = editor?.document.uri.toString() === at.textDocument.uri;
  return editor && isStillThere && offers.length > 0 ? { editor, offers, reasons } : undefined;
}

function choose(
  client: LanguageClient,
  editor: vscode.TextEditor,
  rows: Row[],
): Promise<Row | undefined> {
  const view = editor.visibleRanges[0];
  const highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.selectionHighlightBackground"),
    borderColor: new vscode.ThemeColor("focusBorder"),
    borderStyle: "solid",
    borderWidth: "0 0 0 3px",
    overviewRulerColor: new vscode.ThemeColor("focusBorder"),
  });
  const picker = vscode.window.createQuickPick<Row>();
  picker.placeholder = "Choose a change";
  picker.items = rows;
  picker.onDidChangeActive(([row]) => {
    const ranges = (row?.offer?.cuts ?? [])
      .flatMap((cut) => [cut.range, ...cut.duplicates])
      .map((range) => client.protocol2CodeConverter.asRange(range));
    editor.setDecorations(highlight, ranges);
    if (ranges[0]) revealBelowPicker(editor, ranges[0].start.line, rows.length);
  });
  return new Promise((resolve) => {
    let chosen: Row | undefined;
    const take = (row: Row | undefined) => {
      chosen = row;
      picker.hide();
    };
    picker.onDidAccept(() => take(picker.selectedItems[0]));
    picker.onDidTriggerItemButton(({ item }) =>
      take({ ...item, offer: item.offer && { ...item.offer, review: true } }),
    );
    picker.onDidHide(() => {
      highlight.dispose();
      picker.dispose();
      if (!chosen && view) editor.revealRange(view, vscode.TextEditorRevealType.AtTop);
      resolve(chosen);
    });
    picker.show();
  });
}

/** The picker covers about two lines of the editor for each of its items. */
function revealBelowPicker(editor: vscode.TextEditor, line: number, items: number): void {
  const top = Math.max(0, line - 2 * items - 2);
  editor.revealRange(new vscode.Range(top, 0, top, 0), vscode.TextEditorRevealType.AtTop);
}
