import type { ComponentChildren, JSX } from 'preact';
import type { GraphNode, NodeState } from '../../src/report/graph-picture';

export const STATE_LABELS: Record<NodeState, string> = {
  necessary: 'Needed',
  wrong: 'Wrong',
  inherited: 'Inherited',
  suspect: 'Fault not placed',
  missing: 'Missing',
  mentioned: 'No value read',
  redundant: 'Redundant',
  unused: 'Unused',
};

interface Props {
  node: GraphNode;
  /** A parameter is a node of the dependency graph, and a link of the structure graph. */
  shape: 'node' | 'link';
  onReveal: (step: number) => void;
  children: ComponentChildren;
}

/** A parameter in a drawing, which says what became of it and reveals its step. */
export function ParameterMark({ node, shape, onReveal, children }: Props): JSX.Element {
  const { name, state, total, asked, explanation, step } = node;
  const facts = [STATE_LABELS[state].toLowerCase(), total && 'a total', asked && 'asked for']
    .filter(Boolean)
    .join(', ');
  const reveal = () => step !== null && onReveal(step);
  return (
    <g
      class={`parameter-${shape} ${state}${asked ? ' asked' : ''}`}
      role={step === null ? 'img' : 'button'}
      tabindex={step === null ? undefined : 0}
      aria-label={`${name}: ${facts}`}
      onClick={reveal}
      onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && reveal()}
    >
      <title>{[`${name}: ${facts}`, explanation].filter(Boolean).join('\n')}</title>
      {children}
    </g>
  );
}
