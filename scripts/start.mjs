import { installDependencies, npm } from './npm.mjs';

installDependencies();
npm('run --silent package');
npm('exec --no -- tsx scripts/open-sample.ts');
