import type { HostApi, Update } from '../../src/report/messages';
import type { ViewState } from '../state/view-state';

/** Where the browser runs: in the editor, or in an HTML report that has no files behind it. */
export interface Host {
  kind: 'editor' | 'report';
  call<Method extends keyof HostApi>(method: Method, ...args: Parameters<HostApi[Method]>): ReturnType<HostApi[Method]>;
  /** Updates start to arrive once there is a listener. */
  listen(listener: (update: Update) => void): void;
  savedState: Partial<ViewState> | undefined;
  saveState(state: ViewState): void;
}
