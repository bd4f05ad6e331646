import type { Random } from './random';
import type { Node, Structure } from './structure';

/** An instance parameter depends on up to four others, one of which may be a constant. */
export const MOST_OPERANDS = 4;
/** From this op up a problem needs a total, where its instance parameters leave room for one. */
const LONG_OP = 8;
/** Keeps one total from taking over a long problem, and its products few enough to be kept from zero. */
const MOST_OPS_IN_A_TOTAL = 20;

export interface Budget {
  op: number;
  /** The ops to spend on having more parameters. The rest go on giving parameters more operands. */
  outline: number;
  /** The most instance parameters that may be needed. The others are distractors. */
  instances: number;
}

/** The needed parameters, inputs first and the asked one last, wired to cost `op` exactly. Null on a dead end. */
export function wireNeeded(structure: Structure, budget: Budget, random: Random): Node[] | null {
  const needed = chooseNeeded(structure, budget, random);
  if (budget.op >= LONG_OP && needed.every(({ terms }) => !terms)) return null;
  return useEveryNode(needed, random) && addOperands(needed, budget.op, random) ? needed : null;
}

/** The remaining instance parameters and the totals that they name, inputs first. Nothing needed depends on them. */
export function wireDistractors(structure: Structure, needed: Node[], random: Random): Node[] {
  const order = needed.slice();
  const placed = new Set(needed);
  for (const node of random.shuffle(structure.instances.filter((instance) => !placed.has(instance)))) {
    const wanted = random.pick([0, 1, 1, 1, 2, 2, 3]);
    const fresh = wanted > 0 && random.chance(25) ? unplacedInputsOf(structure.pickTotal(), placed) : [];
    if (fresh.length > 0 && fresh.every(({ terms }) => terms)) {
      node.inputs = [fresh.at(-1)!, ...random.sample(order, wanted - 1)];
      order.push(...fresh);
      for (const total of fresh) placed.add(total);
    } else {
      node.inputs = random.sample(order, wanted);
    }
    node.hasConstant = random.chance(50);
    order.push(node);
    placed.add(node);
  }
  return order.slice(needed.length);
}

function chooseNeeded(structure: Structure, budget: Budget, random: Random): Node[] {
  const needed = new Set<Node>();
  const unused = random.shuffle(structure.instances);
  let ops = budget.outline;
  let instances = budget.instances;
  while (ops > 0 && instances > 0) {
    let group = random.chance(45) ? unplacedInputsOf(structure.pickTotal(), needed) : [];
    if (
      group.length === 0 ||
      costOfAll(group) > Math.min(ops, MOST_OPS_IN_A_TOTAL) ||
      countInstances(group) > instances
    ) {
      while (needed.has(unused.at(-1)!)) unused.pop();
      group = [unused.pop()!];
    }
    for (const node of group) needed.add(node);
    ops -= costOfAll(group);
    instances -= countInstances(group);
  }
  return [...needed];
}

/** The node and all that it sums, inputs first, less what is placed already. */
function unplacedInputsOf(node: Node, placed: Set<Node>, found: Node[] = []): Node[] {
  if (placed.has(node) || found.includes(node)) return found;
  for (const term of node.terms ?? []) for (const factor of term) unplacedInputsOf(factor, placed, found);
  found.push(node);
  return found;
}

/** Gives each node but the last a later user, which makes them all needed. */
function useEveryNode(order: Node[], random: Random): boolean {
  const summed = new Set<Node>();
  const users: Node[] = [];
  for (const node of order.toReversed()) {
    if (node !== order.at(-1) && !summed.has(node)) {
      if (users.length === 0) return false;
      // A near user makes a deep chain. A user chosen among all would make a flat sum.
      const position = random.integer(Math.max(0, users.length - 2), users.length - 1);
      if (users[position]!.inputs.push(node) === MOST_OPERANDS) users.splice(position, 1);
    }
    if (!node.terms) users.push(node);
    for (const term of node.terms ?? []) for (const factor of term) summed.add(factor);
  }
  return true;
}

function addOperands(order: Node[], op: number, random: Random): boolean {
  let spare = op - costOfAll(order);
  const open = order.map((_, position) => position).filter((position) => !order[position]!.terms);
  while (spare > 0 && open.length > 0) {
    const choice = random.integer(0, open.length - 1);
    const position = open[choice]!;
    const node = order[position]!;
    const before = costOf(node);
    const canTakeInput = node.inputs.length < position;
    if (countOperands(node) === MOST_OPERANDS || (node.hasConstant && !canTakeInput)) open.splice(choice, 1);
    else if (!node.hasConstant && (!canTakeInput || random.chance(40))) node.hasConstant = true;
    else node.inputs.push(pickNewInput(node, order, position, random));
    spare -= costOf(node) - before;
  }
  // A second operand costs nothing, and without one most short rules would be mere copies.
  for (const node of order) if (node.inputs.length === 1 && random.chance(75)) node.hasConstant = true;
  return spare === 0;
}

function pickNewInput(node: Node, order: Node[], position: number, random: Random): Node {
  for (;;) {
    const input = order[random.integer(0, position - 1)]!;
    if (!node.inputs.includes(input)) return input;
  }
}

function countOperands({ terms, inputs, hasConstant }: Node): number {
  return terms ? terms.length * terms[0]!.length : inputs.length + Number(hasConstant);
}

function costOf(node: Node): number {
  return Math.max(1, countOperands(node) - 1);
}

function costOfAll(nodes: Node[]): number {
  return nodes.reduce((ops, node) => ops + costOf(node), 0);
}

function countInstances(nodes: Node[]): number {
  return nodes.reduce((count, { terms }) => count + (terms ? 0 : 1), 0);
}
