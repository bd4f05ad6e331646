import { spawn } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { startCodeServer } from './editors/code-server';
import { checkSandbox, runDesktop } from './editors/desktop';
import { type Editor, findCodeServer, findDesktopCommand, hasDisplay, obtainEditor } from './editors/find';
import { createProfile, type Profile } from './editors/profile';
import { root, vsix } from './project';

const isRoot = process.getuid?.() === 0;

async function main(): Promise<void> {
  const editor = await chooseEditor();
  if (!editor) throw new Error(`No editor could be found or fetched. Install VS Code, then install ${vsix} in it.`);
  const profile = createProfile();
  // The extension shows the sample by itself in a folder that holds it.
  cpSync(join(root, 'media', 'samples'), profile.workspace, { recursive: true });
  if (editor.kind === 'desktop') openWindow(editor.path, profile);
  else await serve(editor.path, profile);
}

async function chooseEditor(): Promise<Editor | undefined> {
  const [desktop, codeServer] = [findDesktopCommand(), findCodeServer()];
  if (desktop && !process.env.CODE_SERVER) return { kind: 'desktop', path: desktop };
  if (codeServer) return { kind: 'code-server', path: codeServer };
  const editor = await obtainEditor();
  if (editor?.kind !== 'desktop') return editor;
  if (!isRoot) checkSandbox(editor.path);
  return { ...editor, path: resolveCliPathFromVSCodeExecutablePath(editor.path) };
}

function openWindow(code: string, { args, workspace }: Profile): void {
  const run = (...more: string[]): void => runDesktop(code, [...args, ...(isRoot ? ['--no-sandbox'] : []), ...more]);
  run('--install-extension', vsix);
  console.log('Opening the sample in a throwaway profile. Close the window to finish.');
  run('--new-window', '--wait', workspace);
}

async function serve(program: string, profile: Profile): Promise<void> {
  const { origin, password } = await startCodeServer(program, profile, vsix);
  console.log(`CoT Lens is at ${origin}/ with the password ${password}\nPress Ctrl+C to stop it.`);
  if (!hasDisplay()) return;

  // A private file signs the browser in, so that the password is in no URL and on no command line.
  const signIn = join(profile.folder, 'sign-in.html');
  const form = `<form method="post" action="${origin}/login"><input type="hidden" name="password" value="${password}"></form>`;
  writeFileSync(signIn, `${form}<script>document.forms[0].submit()</script>`, { mode: 0o600 });
  spawn(process.platform === 'darwin' ? 'open' : 'xdg-open', [signIn], { stdio: 'ignore' }).on('error', () =>
    console.log('Open that address in a browser.'),
  );
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
