import * as vscode from "vscode";
import { tell, unlinked } from "./messages";

/**
 * Asks for a name until `accept` has no objection to it, which the box shows in full.
 * If the user leaves the box after Enter, `accept` goes on, and `isWaiting` turns false.
 */
export function askName(
  title: string,
  [name = "", ...others]: string[],
  accept: (name: string, isWaiting: () => boolean) => Promise<string | undefined>,
): void {
  const box = vscode.window.createInputBox();
  let isOpen = true;
  box.title = title;
  box.value = name;
  box.prompt = others.length > 0 ? `Type a name. Other ideas: ${others.join(", ")}` : "Type a name";
  box.onDidChangeValue(() => (box.validationMessage = undefined));
  box.onDidHide(() => {
    isOpen = false;
    box.dispose();
  });
  box.onDidAccept(async () => {
    if (box.busy || !box.value.trim()) return;
    box.busy = true;
    const objection = await accept(box.value.trim(), () => isOpen).catch(String);
    if (!isOpen) return void (objection && tell(objection));
    box.busy = false;
    if (objection) box.validationMessage = unlinked(objection);
    else box.hide();
  });
  box.show();
}
