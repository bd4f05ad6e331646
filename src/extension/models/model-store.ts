import type * as vscode from 'vscode';
import type { Endpoint } from '../../evaluation/client/endpoint';

export interface SavedModel {
  name: string;
  baseUrl: string;
}

const MODELS = 'models';

/**
 * The user's models, most recently used first, and their keys. Neither is in settings, which a workspace can write.
 * A key is filed under its endpoint's URL, so no other URL can be given it.
 */
export class ModelStore {
  constructor(private readonly context: Pick<vscode.ExtensionContext, 'globalState' | 'secrets'>) {}

  get models(): SavedModel[] {
    return this.context.globalState.get(MODELS, []);
  }

  /** Adds the model, or moves it to the front. */
  async use({ name, baseUrl }: SavedModel): Promise<void> {
    await this.context.globalState.update(MODELS, [{ name, baseUrl }, ...this.without({ name, baseUrl })]);
  }

  /** An endpoint's key goes with its last model. */
  async remove(model: SavedModel): Promise<void> {
    await this.context.globalState.update(MODELS, this.without(model));
    if (!this.knows(model.baseUrl)) await this.setKey(model.baseUrl, undefined);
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

  private without({ name, baseUrl }: SavedModel): SavedModel[] {
    return this.models.filter((model) => model.name !== name || model.baseUrl !== baseUrl);
  }
}

function secretName(baseUrl: string): string {
  return `key ${baseUrl}`;
}
