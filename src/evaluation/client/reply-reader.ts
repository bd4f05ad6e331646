import { createParser } from 'eventsource-parser';
import { parse as parseLeniently } from 'jsonc-parser';
import { Failure, Refusal } from './failure';
import { addToReply, isComplete, lengthOf, LONGEST_REPLY, type Completion, type Reply } from './reply';

/** The most that a server may send with no more of the reply. The longest reply fits, even with all of it escaped. */
const MOST_WITHOUT_TEXT = 8 * LONGEST_REPLY;

/** Builds a reply from a response's body, which is a stream of events or one JSON value. Its memory is bounded. */
export class ReplyReader {
  /** The server has sent its last event. */
  isDone = false;
  /** We stopped listening, since the server sent too much. */
  isCut = false;
  private readonly events = createParser({ onEvent: ({ data }) => this.take(data) });
  private wholeBody = '';
  private withoutText = 0;

  constructor(
    private readonly reply: Reply,
    private readonly isStream: boolean,
  ) {}

  push(text: string): void {
    const before = lengthOf(this.reply);
    if (this.isStream) this.events.feed(text);
    else this.wholeBody += text;
    this.withoutText = lengthOf(this.reply) > before ? 0 : this.withoutText + text.length;
    this.isCut = lengthOf(this.reply) > LONGEST_REPLY || this.withoutText > MOST_WITHOUT_TEXT;
  }

  end(): void {
    if (this.isStream) this.events.feed('\n\n');
    else this.take(this.wholeBody);
    if (!this.isCut || isComplete(this.reply)) return;
    if (lengthOf(this.reply) === 0)
      throw new Failure('rejected', 'The server sent without end, and none of it a reply.');
    this.reply.finish = 'length';
  }

  private take(data: string): void {
    this.isDone ||= data.startsWith('[DONE]');
    if (this.isDone || (this.isStream && data === '')) return;
    // What we cut off is still the start of a reply.
    const completion = (this.isCut ? (parseLeniently(data) ?? {}) : JSON.parse(data)) as Completion;
    // Some servers send an error under HTTP 200.
    if (completion.error) throw new Refusal(completion);
    addToReply(this.reply, completion);
  }
}
