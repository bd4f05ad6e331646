import { installDependencies, npm, runTypeScript } from './npm.mjs';

installDependencies();
for (const script of ['build', 'lint', 'types', 'test:unit']) npm(`run ${script}`);
runTypeScript('./test-in-editor.ts');
