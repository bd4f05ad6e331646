/** "A, B and 3 more" */
export function listSome(names: readonly string[], limit: number): string {
  const shown = names.slice(0, limit).join(', ');
  return names.length > limit ? `${shown} and ${names.length - limit} more` : shown;
}

/** Joins the facts that apply with middle dots. */
export function joinFacts(facts: readonly (string | false | null | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? 'under 1%' : `${Math.round(share * 100)}%`;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Fits a value from a file, which may be anything, into part of one line. */
export function brief(value: string | number | bigint, limit = 60): string {
  const text = String(value);
  return text.slice(0, limit).replace(/\s+/g, ' ') + (text.length > limit ? '…' : '');
}
