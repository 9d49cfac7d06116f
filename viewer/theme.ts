const KEY = "spanproof-theme";
const { dataset } = document.documentElement;

/** A sandboxed page may not use storage. The theme then lasts until the page is closed. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    return;
  }
}

export function restoreTheme(): void {
  withStorage((storage) => {
    const theme = storage.getItem(KEY);
    if (theme) dataset.theme = theme;
  });
}

export function switchTheme(): void {
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const theme = dark ? "light" : "dark";
  dataset.theme = theme;
  withStorage((storage) => storage.setItem(KEY, theme));
}
