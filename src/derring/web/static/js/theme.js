// Not a module, so that it runs before the first paint.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = null;
  try {
    chosen = localStorage.getItem("derring:theme");
  } catch {
    // Storage is switched off: follow the system.
  }
  const paint = () => (root.dataset.theme = chosen ?? (system.matches ? "dark" : "light"));
  paint();
  system.addEventListener("change", paint);
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    paint();
    try {
      localStorage.setItem("derring:theme", chosen);
    } catch {
      // The choice lasts until the page closes.
    }
  });
}
