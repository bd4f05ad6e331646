import { Connection } from '../../evaluation/client/connection';
import { normalizeBaseUrl, OPENAI_URL, type Endpoint } from '../../evaluation/client/endpoint';
import { Failure } from '../../evaluation/client/failure';
import { labelOf } from '../../evaluation/model';
import { askForKey, saveKey } from './keys';
import { askForLabel } from './labels';
import type { ModelStore, SavedModel } from './model-store';
import { askFor, choose, withCancel } from './questions';

/** A hosted provider has one URL and needs a key. For the others the URL is where they listen by default. */
const PROVIDERS = [
  { label: 'OpenAI', description: OPENAI_URL, isHosted: true },
  { label: 'DeepSeek', description: 'https://api.deepseek.com/v1', isHosted: true },
  { label: 'OpenRouter', description: 'https://openrouter.ai/api/v1', isHosted: true },
  { label: 'Ollama', description: 'http://localhost:11434/v1', isHosted: false },
  { label: 'vLLM', description: 'http://localhost:8000/v1', isHosted: false },
  { label: 'llama.cpp', description: 'http://localhost:8080/v1', isHosted: false },
  { label: 'Another OpenAI-compatible server…', description: '', isHosted: false },
];

const title = 'Add Model';

export async function addModel(store: ModelStore): Promise<SavedModel> {
  const { description: url, isHosted } = await choose(PROVIDERS, title, 'Where does the model run?');
  let endpoint = await store.endpoint(isHosted ? url : await askForUrl(url));
  if (isHosted && !endpoint.apiKey) endpoint.apiKey = await askForKey(endpoint.baseUrl);

  let names: string[] | undefined;
  while (!names) {
    try {
      names = await withCancel(`Listing the models at ${endpoint.baseUrl}`, (signal) =>
        new Connection(endpoint).listModels(signal),
      );
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      const repaired = await repair(endpoint, failure, store);
      if (repaired) endpoint = repaired;
      else names = [];
    }
  }

  const { baseUrl, apiKey } = endpoint;
  const name = await askForName(names);
  let model = store.models.find((saved) => saved.name === name && saved.baseUrl === baseUrl) ?? { name, baseUrl };
  const isTaken = store.otherThan(model).some((other) => labelOf(other) === labelOf(model));
  if (isTaken) model = await askForLabel(store, model);
  await saveKey(store, baseUrl, apiKey);
  await store.use(model);
  return model;
}

/** The endpoint to try next. Undefined where the user would go on without a list, which not every server gives. */
async function repair(endpoint: Endpoint, failure: Failure, store: ModelStore): Promise<Endpoint | undefined> {
  const { baseUrl, apiKey } = endpoint;
  const { status, blame } = failure.details;
  // A key may be good for asking a model and yet be denied the list.
  if (blame === 'key' && status !== 403) {
    return {
      baseUrl,
      apiKey: await askForKey(baseUrl, apiKey ? 'The server refused that key.' : 'The server needs a key.'),
    };
  }
  const changeUrl = { label: 'Change the URL, or try again', detail: failure.message };
  const changeKey = { label: 'Give a key' };
  const choices = blame === 'url' ? [changeUrl] : [changeUrl, changeKey, { label: "Type the model's name" }];
  const verdict = blame === 'url' ? 'No model server is at this URL' : 'The server gave no list of models';
  const choice = await choose(choices, title, verdict);
  if (choice === changeKey) return { baseUrl, apiKey: await askForKey(baseUrl) };
  if (choice !== changeUrl) return undefined;
  const url = await askForUrl(baseUrl);
  return url === baseUrl ? endpoint : store.endpoint(url);
}

function askForUrl(value: string): Promise<string> {
  return askFor(
    { title, prompt: "The server's base URL.", value, placeHolder: 'https://example.com/v1' },
    normalizeBaseUrl,
  );
}

async function askForName(names: string[]): Promise<string> {
  if (names.length === 1) return names[0]!;
  if (names.length > 1) {
    const other = { label: 'Another name…', alwaysShow: true };
    const items = [...names.map((label) => ({ label })), other];
    const choice = await choose(items, title, 'Which model?');
    if (choice !== other) return choice.label;
  }
  return askFor({ title, prompt: "The model's name, as the server knows it." }, (text) => {
    if (!text.trim()) throw new Error('Type a name.');
    return text.trim();
  });
}
