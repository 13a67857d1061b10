import * as vscode from "vscode";

/** Far more than the menu that is open and the requests that come meanwhile. */
const MOST_KEPT = 200;

/**
 * Keeps an open menu of code actions working. VS Code drops the arguments of their commands once it
 * asks again for the light bulb, as after any new diagnostic. So each gets a command without any.
 */
export class LastingCommands implements vscode.Disposable {
  private readonly kept: vscode.Disposable[] = [];
  private count = 0;

  inPlaceOf({ title, command, arguments: args = [] }: vscode.Command): vscode.Command {
    const id = `cleave.action.${this.count++}`;
    const run = () => vscode.commands.executeCommand(command, ...args);
    this.kept.push(vscode.commands.registerCommand(id, run));
    if (this.kept.length > MOST_KEPT) this.kept.shift()?.dispose();
    return { title, command: id };
  }

  dispose(): void {
    this.kept.forEach((each) => each.dispose());
  }
}
