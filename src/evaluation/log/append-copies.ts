import { writeFileSync } from 'node:fs';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { temporaryBeside } from '../../results/replace-file';

/**
 * A second copy of each reply that this process has saved, for when an editor saves an older text over the results.
 * It is on disk, since a run can outgrow memory, in a file with no name, which goes with the process however it ends.
 */
export class ReplyCopies {
  private readonly places = new Map<string, { position: number; length: number }>();
  private size = 0;

  private constructor(private readonly handle: FileHandle) {}

  static async beside(path: string): Promise<ReplyCopies> {
    const name = temporaryBeside(path);
    const handle = await open(name, 'ax+', 0o600);
    await rm(name);
    return new ReplyCopies(handle);
  }

  get jobs(): string[] {
    return [...this.places.keys()];
  }

  add(job: string, line: Buffer): void {
    writeFileSync(this.handle.fd, line);
    this.places.set(job, { position: this.size, length: line.length });
    this.size += line.length;
  }

  async lineOf(job: string): Promise<Buffer | undefined> {
    const place = this.places.get(job);
    return place && (await this.handle.read(Buffer.alloc(place.length), 0, place.length, place.position)).buffer;
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}
