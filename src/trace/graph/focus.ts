import type { Parameter } from '../../problem/graph';

/** A quantity that the trace has brought up and not yet given a value. */
export interface Topic {
  candidates: Parameter[];
  firm: boolean;
  /** Where its working starts. */
  start: number;
}

const MOST_TOPICS = 3;
/** In characters: a topic or an owner older than this is no longer what "it" means. */
const MEMORY = 700;

/** What the trace is talking about, which is how "the peaches", "it" and a bare "so 8" get their meaning. */
export class Focus {
  /** The latest first. */
  private topics: Topic[] = [];
  private readonly owners = new Map<string, number>();
  /** The parameters of the owner that heads this section. */
  section: Parameter[] | null = null;

  raise(topic: Topic): Topic {
    const [latest] = this.topics;
    const parameter = topic.candidates[0];
    if (topic.firm && parameter) this.touch(parameter, topic.start);
    // "The peaches" after "Aldi's Canned Peaches" goes on with the same topic.
    if (latest?.firm && topic.start - latest.start < MEMORY / 2 && topic.candidates.includes(latest.candidates[0]!))
      return latest;
    if (this.topics.unshift(topic) > MOST_TOPICS) this.topics.pop();
    return topic;
  }

  /** Closes the parameter's topic, and says where its working started. */
  settle(parameter: Parameter, at: number): number | undefined {
    this.touch(parameter, at);
    const index = this.topics.findIndex(({ candidates }) => candidates.includes(parameter));
    return index < 0 ? undefined : this.topics.splice(index, 1)[0]!.start;
  }

  open(at: number): Topic[] {
    while (this.topics.length > 0 && at - this.topics.at(-1)!.start > MEMORY) this.topics.pop();
    return this.topics;
  }

  isTopic(parameter: Parameter, at: number): boolean {
    return this.open(at).some(({ candidates, firm }) => firm && candidates[0] === parameter);
  }

  touch({ owner }: Parameter, at: number): void {
    this.owners.set(owner, at);
  }

  /** From 1 for an owner that was just named, down to 0. */
  recency({ owner }: Parameter, at: number): number {
    return Math.max(0, 1 - (at - (this.owners.get(owner) ?? -Infinity)) / MEMORY);
  }
}
