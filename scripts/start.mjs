import { installDependencies, npm, runTypeScript } from './npm.mjs';

installDependencies();
npm('run --silent package');
runTypeScript('./open-sample.ts');
