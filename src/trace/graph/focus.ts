import type { Parameter } from '../../problem/graph';
import type { Mention } from '../text/token';
import { MOST_CANDIDATES, sharedParameters } from './candidates';

/** A quantity that the trace has brought up and not yet given a value. */
export interface Topic {
  candidates: Parameter[];
  firm: boolean;
  /** Where its working starts. */
  start: number;
}

/** A recency above this means within the last few sentences. */
export const RECENT = 0.35;
const MOST_TOPICS = 3;
const MOST_NAMES = 8;
/** In characters: a topic or a name older than this is no longer what "it" means. */
const MEMORY = 700;
const HALF_LIFE = 200;

/** What the trace is talking about, which is how "the peaches", "it" and a bare "so 8" get their meaning. */
export class Focus {
  /** The latest first. */
  private readonly topics: Topic[] = [];
  /** The last few names, the latest last. */
  readonly names: { mention: Mention; start: number }[] = [];
  /** Where each owner and each item was last named. */
  private readonly seen = new Map<string, number>();
  /** The parameters of the owner that heads this section. */
  section: Parameter[] | null = null;
  /** How far that heading is indented. */
  sectionColumn = 0;

  notice(mention: Mention, start: number): void {
    if (this.names.push({ mention, start }) > MOST_NAMES) this.names.shift();
    const { candidates, owned } = mention;
    const [first, last] = [candidates[0], candidates.at(-1)];
    if (first && first.item === last!.item) this.seen.set(first.item, start);
    const owners = owned ?? candidates;
    if (owners.length > 0 && owners[0]!.owner === owners.at(-1)!.owner) this.seen.set(owners[0]!.owner, start);
  }

  raise(topic: Topic): Topic {
    const [latest] = this.topics;
    // "The peaches" after "Aldi's Canned Peaches" goes on with the same topic.
    if (latest?.firm && topic.start - latest.start < MEMORY / 2 && covers(topic, latest.candidates[0])) return latest;
    if (this.topics.unshift(topic) > MOST_TOPICS) this.topics.pop();
    return topic;
  }

  /** Closes the parameter's topic, and says where its working started. */
  settle(parameter: Parameter, at: number): number | undefined {
    this.seen.set(parameter.owner, at).set(parameter.item, at);
    const index = this.topics.findIndex((topic) => covers(topic, parameter));
    const [topic] = index < 0 ? [] : this.topics.splice(index, 1);
    // Once the trace has turned to something else, what lies between is not this parameter's working.
    return index === 0 ? topic!.start : undefined;
  }

  open(at: number): Topic[] {
    while (this.topics.length > 0 && at - this.topics.at(-1)!.start > MEMORY) this.topics.pop();
    return this.topics;
  }

  /** From 1 for a parameter that was just brought up, down to 0. */
  topicality(parameter: Parameter, at: number): number {
    const topic = this.open(at).find(({ candidates, firm }) => firm && candidates[0] === parameter);
    return topic ? fading(at - topic.start) : 0;
  }

  /** From 1 for an owner or item that was just named, down to 0. */
  recency(entity: string, at: number): number {
    return fading(at - (this.seen.get(entity) ?? -Infinity));
  }

  /** The candidates of a lone item, cut down to the owner that heads the section. */
  withinSection({ candidates, owned }: Mention): Parameter[] {
    const within = owned && this.section ? sharedParameters(candidates, this.section) : [];
    return within.length === 1 ? within : candidates;
  }
}

function fading(distance: number): number {
  return distance > MEMORY ? 0 : Math.exp((-Math.LN2 * Math.max(0, distance)) / HALF_LIFE);
}

export function covers({ candidates }: Topic, parameter: Parameter | undefined): boolean {
  return candidates.length <= MOST_CANDIDATES && candidates.includes(parameter!);
}
