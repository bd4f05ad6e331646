import { labelOf } from '../../evaluation/model';
import { labelWithServer, type ModelStore, type SavedModel } from './model-store';
import { askFor } from './questions';

/** Asks what results should call the model. `taken` is a label that it must not have either. */
export async function askForLabel(store: ModelStore, model: SavedModel, taken?: string): Promise<SavedModel> {
  const others = new Set([taken, ...store.otherThan(model).map(labelOf)]);
  const isTaken = others.has(labelOf(model));
  const reason = isTaken ? `Another server has a model called ${labelOf(model)}. ` : '';
  const options = {
    title: 'Name the Model',
    prompt: `${reason}What should results call the one at ${model.baseUrl}?`,
    value: isTaken ? labelWithServer(model) : labelOf(model),
  };
  const label = await askFor(options, (text) => {
    if (!text.trim()) throw new Error('Type a name.');
    if (others.has(text.trim())) throw new Error('Another model has that name.');
    return text.trim();
  });
  return { ...model, label };
}
