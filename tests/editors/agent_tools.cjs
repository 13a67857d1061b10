// Prints the MCP servers that the extension offers to a stand-in for the VS Code that argv describes.
const path = require("node:path");
const extension = path.join(__dirname, "../../editors/vscode");
const { buildSync } = require(path.join(extension, "node_modules/esbuild"));
const { contributes } = require(path.join(extension, "package.json"));
const { isRecent, isTrusted, folders, settings } = JSON.parse(process.argv[2]);

const providers = {};
const file = (fsPath) => ({ scheme: "file", fsPath });
const vscode = {
  EventEmitter: class {},
  Uri: { file },
  lm: {},
  workspace: {
    isTrusted,
    workspaceFolders: folders.map((folder) => ({ uri: file(folder) })),
    getConfiguration: () => ({ get: (key) => settings[key] }),
  },
};
if (isRecent) {
  vscode.lm.registerMcpServerDefinitionProvider = (id, provider) => (providers[id] = provider);
  vscode.McpStdioServerDefinition = function (label, command, args) {
    Object.assign(this, { label, command, args });
  };
}

const entryPoints = [path.join(extension, "src/agents.ts")];
const options = { entryPoints, bundle: true, platform: "node", external: ["vscode"], write: false };
const loaded = {};
const load = new Function("module", "require", buildSync(options).outputFiles[0].text);
load(loaded, (name) => (name === "vscode" ? vscode : require(name)));
new loaded.exports.AgentTools({ subscriptions: [] });

const provider = providers[contributes.mcpServerDefinitionProviders[0].id];
console.log(JSON.stringify(provider?.provideMcpServerDefinitions() ?? []));
