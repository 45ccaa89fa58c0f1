// A line may break before a value or after its unit, but not between them.

import { make } from "./dom.js";

// Both are short, so that the pair always fits on a phone.
const VALUE = /[-−]?\d[\d.,]{0,11}(?: ?× ?10[-^⁻\p{N}]{1,5})?/u;
const UNIT = /\p{sc=Han}{1,2}|[\p{sc=Latin}\p{sc=Greek}µ°%][\p{sc=Latin}\p{sc=Greek}\p{N}/·^⁻]{0,9}/u;
const QUANTITY = new RegExp(`(${VALUE.source} (?:${UNIT.source}))`, "u");

export const unbroken = (text) =>
  text.split(QUANTITY).map((piece, index) => (index % 2 ? make("data", {}, piece) : piece));
