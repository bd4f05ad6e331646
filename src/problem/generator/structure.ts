import type { Layer } from '../writer';
import { CATEGORIES } from './items';
import type { Random } from './random';

/** A parameter while the generator works on it. */
export interface Node {
  /** Its place in `Structure.nodes`. */
  index: number;
  owner: Item;
  /** An item's name, or for a total a category. */
  item: string;
  /** For a total, the factors of each term that it sums. Null for an instance parameter. */
  terms: Node[][] | null;
  /** For an instance parameter, the parameters that its sentence names. */
  inputs: Node[];
  /** Whether its sentence must hold a constant besides its inputs. */
  hasConstant: boolean;
}

export interface Item {
  name: string;
  layer: number;
  children: { count: Node; child: Item }[];
  /** By how many layers down they reach. */
  totals: Map<number, Node>;
}

/** Who has what. Every item above the last layer has something, so no total is empty. */
export class Structure {
  readonly layers: Layer[];
  /** The instance parameters in the order of their sentences, then the totals made so far. */
  readonly nodes: Node[] = [];
  readonly instances: Node[];
  private readonly owners: Item[];

  constructor(
    instanceCount: number,
    private readonly random: Random,
  ) {
    // A large problem has three layers or more, so that its totals can be deep.
    const mostGaps = Math.max(1, Math.min(CATEGORIES.length - 1, Math.floor(instanceCount / 2)));
    const gaps = random.integer(instanceCount < 12 ? 1 : 2, mostGaps);
    const top = random.integer(0, CATEGORIES.length - 1 - gaps);
    const categories = CATEGORIES.slice(top, top + gaps + 1);
    // Wide enough to hold the links, and for an owner to have two or three children.
    const width = Math.ceil(Math.max(Math.sqrt(instanceCount / gaps), instanceCount / gaps / 2.5));
    const rows = categories.map(({ items }, layer) =>
      random.sample(items, width).map((name): Item => ({ name, layer, children: [], totals: new Map() })),
    );
    this.owners = rows.slice(0, -1).flat();

    const firstLinks: [Item, Item][] = [];
    const otherLinks: [Item, Item][] = [];
    for (const owner of this.owners) {
      const below = rows[owner.layer + 1]!;
      const first = random.pick(below);
      for (const child of below) (child === first ? firstLinks : otherLinks).push([owner, child]);
    }
    const links = random.shuffle(firstLinks.concat(random.sample(otherLinks, instanceCount - firstLinks.length)));
    for (const [owner, child] of links) owner.children.push({ count: this.addNode(owner, child.name, null), child });
    this.instances = this.nodes.slice();

    const owned = new Set(links.map(([, child]) => child));
    this.layers = categories.map(({ category }, layer) => ({
      category,
      items: rows[layer]!.filter((item) => layer < gaps || owned.has(item)).map(({ name }) => name),
    }));
  }

  pickTotal(): Node {
    const owner = this.random.pick(this.owners);
    return this.total(owner, this.random.integer(1, this.layers.length - 1 - owner.layer));
  }

  private total(owner: Item, depth: number): Node {
    let total = owner.totals.get(depth);
    if (!total) {
      const terms = owner.children.map(({ count, child }) =>
        depth === 1 ? [count] : [count, this.total(child, depth - 1)],
      );
      total = this.addNode(owner, this.layers[owner.layer + depth]!.category, terms);
      owner.totals.set(depth, total);
    }
    return total;
  }

  private addNode(owner: Item, item: string, terms: Node[][] | null): Node {
    const node = { index: this.nodes.length, owner, item, terms, inputs: [], hasConstant: false };
    this.nodes.push(node);
    return node;
  }
}
