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

  /** Prints a line in the bar's place. The bar comes back below it at its next update. */
  say(message: string): void {
    this.stop();
    tell(message);
  }

  stop(): void {
    this.bar.stop();
    this.isStarted = false;
  }
}
