/**
 * Returns whether `value` is an instance of a built-in class of any realm. `instanceof` is false for
 * an object from another realm, such as an iframe, a `node:vm` context or jsdom.
 * @template T
 * @param {unknown} value
 * @param {{ name: string, prototype: T }} builtinClass
 * @returns {value is T}
 */
export function isBuiltinInstance(value, builtinClass) {
  return Object.prototype.toString.call(value) === `[object ${builtinClass.name}]`;
}
