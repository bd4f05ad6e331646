import { useEffect, useRef, useState } from 'preact/hooks';

export interface Reply<T> {
  value?: T;
  error?: string;
}

/**
 * The host's answer to the question that `key` names; undefined until it comes, and while `key` is null.
 * A change of `version` asks again, one request at a time, and keeps the old answer meanwhile.
 */
export function useReply<T>(key: string | null, version: unknown, ask: () => Promise<T>): Reply<T> | undefined {
  const [latest, setLatest] = useState<{ key: string; version: unknown; reply: Reply<T> }>();
  const asking = useRef<{ key: string } | null>(null);

  useEffect(() => {
    if (asking.current?.key === key) return;
    asking.current = null;
    if (key === null || (latest?.key === key && latest.version === version)) return;
    const request = (asking.current = { key });
    const settle = (reply: Reply<T>) => {
      if (asking.current !== request) return;
      asking.current = null;
      setLatest({ key, version, reply });
    };
    ask().then(
      (value) => settle({ value }),
      (error: Error) => settle({ error: error.message }),
    );
  }, [key, version, latest]);

  return latest?.key === key ? latest.reply : undefined;
}
