// ONNX Runtime resolves a URL against `location.origin` as it loads. In a worker that was started
// from a file, that origin is "null", which throws. Without a location it does as in a main thread.
Object.defineProperty(globalThis, "location", { value: undefined });
