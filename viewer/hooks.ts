import { useEffect, useLayoutEffect, useState } from "preact/hooks";

/** What `load` gives for this key, once it has, or why it could not. */
export function useLoaded<Key, Value>(
  key: Key | undefined,
  load: (key: Key) => Promise<Value>,
): { value?: Value; error?: unknown } {
  const [loaded, setLoaded] = useState<{ key: Key; value?: Value; error?: unknown }>();
  useEffect(() => {
    if (key === undefined) return;
    let wanted = true;
    load(key).then(
      (value) => wanted && setLoaded({ key, value }),
      (error: unknown) => wanted && setLoaded({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key, load]);
  return loaded && loaded.key === key ? loaded : {};
}

/** Presses the control whose `aria-keyshortcuts` names a key, unless the key is being typed into a field. */
export function useShortcuts(): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
      if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
      const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
      if (!control) return;
      event.preventDefault();
      control.focus();
      control.click();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
