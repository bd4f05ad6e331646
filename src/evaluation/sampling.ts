/** Whatever is absent is left to the server. */
export interface Sampling {
  temperature?: number | undefined;
  maxTokens?: number | undefined;
  reasoningEffort?: string | undefined;
  extraBody?: Record<string, unknown> | undefined;
}

/** A request's body, less its messages. */
export type RequestSettings = { model: string } & Record<string, unknown>;

/** Each would change what a result means, or make it unreadable. */
export const RESERVED_FIELDS = ['model', 'messages', 'stream', 'stream_options', 'n'];

export function toRequest(
  model: string,
  { temperature, maxTokens, reasoningEffort, extraBody }: Sampling,
): RequestSettings {
  return {
    model,
    ...(temperature !== undefined && { temperature }),
    // Ollama silently ignores max_completion_tokens, whereas a model that needs that name says so.
    ...(maxTokens !== undefined && { max_tokens: maxTokens }),
    ...(reasoningEffort && { reasoning_effort: reasoningEffort }),
    ...extraBody,
  };
}

export function withPrompt(request: RequestSettings, prompt: string): object {
  return { ...request, messages: [{ role: 'user', content: prompt }] };
}

export function withoutTemperature(sampling: Sampling): Sampling {
  const extraBody = { ...sampling.extraBody };
  delete extraBody.temperature;
  return { ...sampling, temperature: undefined, extraBody };
}

/** What departs from the study's temperature of 0, so that runs which differ are not taken for one series. */
export function describeSampling({ temperature, maxTokens, reasoningEffort, extraBody = {} }: Sampling): string[] {
  return [
    ...(temperature === 0 ? [] : [temperature === undefined ? 'default temperature' : `temperature ${temperature}`]),
    ...(maxTokens === undefined ? [] : [`limit ${maxTokens}`]),
    ...(reasoningEffort ? [`effort ${reasoningEffort}`] : []),
    ...describeFields(extraBody),
  ];
}

function describeFields(fields: object): string[] {
  return Object.entries(fields).flatMap(([name, value]: [string, unknown]) =>
    value instanceof Object && !Array.isArray(value) ? describeFields(value) : `${name}=${JSON.stringify(value)}`,
  );
}
