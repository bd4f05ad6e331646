import { installDependencies, npm } from './npm.mjs';

installDependencies();
for (const script of ['build', 'lint', 'types', 'test:unit']) npm(`run ${script}`);
npm('exec --no -- tsx scripts/test-in-editor.ts');
