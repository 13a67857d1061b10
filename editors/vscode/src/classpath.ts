import * as vscode from "vscode";

interface JavaExtension {
  serverMode: string;
  getClasspaths(
    uri: string,
    options: { scope: "test" | "runtime" },
  ): Promise<{ classpaths: string[]; modulepaths: string[] }>;
}

/** What `redhat.java` knows. Empty leaves the server to find the class path itself. */
export async function classpathOf(uri: string): Promise<string[]> {
  const java = vscode.extensions.getExtension<JavaExtension | undefined>("redhat.java");
  if (!java?.isActive || java.exports?.serverMode !== "Standard") return [];
  try {
    // The runtime scope leaves out provided dependencies, which the compiler needs.
    const { classpaths, modulepaths } = await java.exports.getClasspaths(uri, { scope: "test" });
    return [...classpaths, ...modulepaths];
  } catch {
    return []; // The file is in none of its projects.
  }
}
