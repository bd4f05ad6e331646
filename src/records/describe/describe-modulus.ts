import { modulusOfSolutions, statedModulus, type ModulusChoice } from '../../problem/modulus';
import type { TraceRecord } from '../../trace/record';
import type { Source } from '../source';

/** What a file's first records say of the modulus, and where that differs from the user's choice. */
export function describeModulus(
  records: TraceRecord[],
  chosen: ModulusChoice | undefined,
): Pick<Source, 'modulus' | 'modulusNotice'> {
  // A record that states none has the user's as its fallback.
  const used = records.map((record) => record.modulus ?? statedModulus(record.problem) ?? record.fallbackModulus);
  const others = records.filter((_, i) => used[i] === chosen);
  const modulus = modulusOfSolutions(others.flatMap(({ solution }) => solution ?? [])) ?? undefined;
  if (chosen === undefined) return { modulus };

  const own = [...new Set(used)].filter((stated) => stated !== chosen).join(', ');
  const notices = [
    own &&
      `Records that state their own modulus (${own}) keep it. Yours (${chosen}) is used only where a record states none.`,
    modulus && modulus !== chosen && `The worked solutions use modulus ${modulus}, but yours (${chosen}) is used.`,
  ];
  return { modulus, modulusNotice: notices.filter(Boolean).join(' ') || undefined };
}
