import * as vscode from "vscode";

export type Level = "error" | "warning" | "info";

/** Shows all of a message: VS Code cuts one off after a line, unless it has a button. */
export async function tell(message: string, level: Level = "warning") {
  const show = {
    error: vscode.window.showErrorMessage,
    warning: vscode.window.showWarningMessage,
    info: vscode.window.showInformationMessage,
  }[level];
  const setting = /(?<![\w/\\])cleave\.(?!toml)[a-z][\w.]*\w/.exec(message)?.[0];
  if ((await show(unlinked(message), setting ? "Open Settings" : "OK")) && setting) {
    await vscode.commands.executeCommand("workbench.action.openSettings", setting);
  }
}

/** Code that a message quotes must not become a link, which could run a command. */
export function unlinked(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}
