import { LABELS } from "./labels.js";

/** @typedef {keyof typeof LABELS} Label */

const LANGUAGES = ["en", "ko", "zh"];
const language = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase()).find((tag) => LANGUAGES.includes(tag)) ?? "en";
const numbers = new Intl.NumberFormat(language, { maximumFractionDigits: 2 });

/**
 * @param {number} value
 * @returns {string}
 */
export function formatNumber(value) {
  return numbers.format(value);
}

/**
 * Returns a label in the reader's language.
 * @param {Label} label
 * @param {...string} values
 * @returns {string}
 */
export function say(label, ...values) {
  return LABELS[label][LANGUAGES.indexOf(language)].replace(/\{(\d)\}/g, (_, index) => values[index]);
}

/**
 * @param {string} text
 * @returns {text is Label}
 */
export function isLabel(text) {
  return Object.hasOwn(LABELS, text);
}

/** Fills in the page's data-text and data-hint attributes. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-text], [data-hint]")) {
    const text = node.getAttribute("data-text") ?? "";
    const hint = node.getAttribute("data-hint") ?? "";
    if (isLabel(text)) {
      node.textContent = say(text);
    }
    if (isLabel(hint)) {
      node.setAttribute("placeholder", say(hint));
      node.setAttribute("aria-label", say(hint));
    }
  }
}
