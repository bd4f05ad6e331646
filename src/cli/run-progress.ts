import { Presets, SingleBar } from 'cli-progress';
import { tell } from './messages';

/** On standard error, and only where that is a terminal. */
export class ProgressBar {
  private readonly bar = new SingleBar(
    {
      format: '{bar} {value}/{total}{note}, {eta_formatted} left',
      clearOnComplete: true,
      linewrap: true,
      barsize: 30,
      etaBuffer: 100,
    },
    Presets.shades_classic,
  );
  private isStarted = false;

  update(value: number, total: number, note = ''): void {
    if (this.isStarted) this.bar.update(value, { note });
    else this.bar.start(total, value, { note });
    this.isStarted = true;
  }

  *follow<T>(items: Iterable<T>, total: number): Generator<T> {
    let count = 0;
    for (const item of items) {
      this.update(++count, total);
      yield item;
    }
  }

  /** Prints a line over the bar, which is drawn again below it at its next change. */
  say(message: string): void {
    if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
    tell(message);
  }

  stop(): void {
    this.bar.stop();
  }
}
