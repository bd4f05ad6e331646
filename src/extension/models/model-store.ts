import type * as vscode from 'vscode';
import type { Endpoint } from '../../evaluation/client/endpoint';
import { labelOf, type Model } from '../../evaluation/model';

export interface SavedModel extends Model {
  baseUrl: string;
}

/** Work that stopped because its server refused the key. */
export interface Interrupted {
  /** The label of the button that goes on with it. */
  action: string;
  goOn(): Promise<void>;
}

const MODELS = 'models';

/**
 * The user's models, most recently used first, and their keys. Neither is in settings, which a workspace can write.
 * A key is filed under its endpoint's URL, so no other URL can be given it.
 */
export class ModelStore {
  /** By the URL of the server. */
  readonly interrupted = new Map<string, Interrupted>();

  constructor(private readonly context: Pick<vscode.ExtensionContext, 'globalState' | 'secrets'>) {}

  /** No two have the same label, though version 0.1.0 saved such. */
  get models(): SavedModel[] {
    const saved = this.context.globalState.get<SavedModel[]>(MODELS, []);
    const isShared = (model: SavedModel) => saved.some((other) => other !== model && labelOf(other) === labelOf(model));
    return saved.map((model) => (isShared(model) ? { ...model, label: labelWithServer(model) } : model));
  }

  /** Adds the model, or changes it and moves it to the front. */
  async use(model: SavedModel): Promise<void> {
    await this.context.globalState.update(MODELS, [model, ...this.otherThan(model)]);
  }

  /** An endpoint's key goes with its last model. */
  async remove(model: SavedModel): Promise<void> {
    await this.context.globalState.update(MODELS, this.otherThan(model));
    if (!this.knows(model.baseUrl)) await this.setKey(model.baseUrl, undefined);
  }

  otherThan({ name, baseUrl }: SavedModel): SavedModel[] {
    return this.models.filter((model) => model.name !== name || model.baseUrl !== baseUrl);
  }

  knows(baseUrl: string): boolean {
    return this.models.some((model) => model.baseUrl === baseUrl);
  }

  async endpoint(baseUrl: string): Promise<Endpoint> {
    return { baseUrl, apiKey: await this.context.secrets.get(secretName(baseUrl)) };
  }

  async setKey(baseUrl: string, key: string | undefined): Promise<void> {
    const { secrets } = this.context;
    await (key ? secrets.store(secretName(baseUrl), key) : secrets.delete(secretName(baseUrl)));
  }
}

/** Such as "qwen3 at localhost:11434". */
export function labelWithServer({ name, baseUrl }: SavedModel): string {
  return `${name} at ${baseUrl.replace(/^https?:\/\/|\/v1$/g, '')}`;
}

function secretName(baseUrl: string): string {
  return `key ${baseUrl}`;
}
