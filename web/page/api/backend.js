/** Whether this is the static site. Otherwise `crossroads gui` serves the page, to this computer only. */
export const isStatic = document.querySelector("meta[name=backend]")?.getAttribute("content") === "wasm";
