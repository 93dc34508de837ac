// The bundle's entry point. The page and its workers run the same script, so that the file holds
// the solver only once. The bundler inlines both imports.
if ("document" in globalThis) {
  import("./app.js");
} else {
  import("./worker.js");
}
