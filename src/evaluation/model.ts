export interface Model {
  /** As its server knows it. */
  name: string;
  /** What results call it, where that is not its name. It keeps apart two servers' models of one name. */
  label?: string | undefined;
  /** Absent in a batch, which we do not send ourselves. */
  baseUrl?: string | undefined;
}

/** What results call the model. */
export function labelOf({ label, name }: Model): string {
  return label ?? name;
}
