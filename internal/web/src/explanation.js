import { answerHeading, causeText, detailList, verdictText } from "./answer.js";
import { say } from "./language.js";

/**
 * @param {Explanation} why
 * @returns {string}
 */
function groupSentence(why) {
  const tried = (why.tried ?? []).join(say("or"));
  if (why.group === "") {
    return say(why.ignoresWildcard ? "groupIgnored" : "groupNone", tried || why.name);
  }
  if (why.name === "*") {
    return say("groupAnyOther");
  }
  if (tried === "") {
    return say("groupOwn", why.group);
  }
  return why.group === "*" ? say("groupWildcard", tried) : say("groupOther", tried, why.group);
}

/**
 * Words all that bears on one cell.
 * @param {string} url
 * @param {Answer} answer
 * @param {Answer | undefined} earlier
 * @param {Explanation} why
 * @returns {HTMLElement[]}
 */
export function explanationNodes(url, answer, earlier, why) {
  const isDisputed = why.dialects.some(({ verdict }) => verdict !== answer.verdict);
  return [answerHeading(answer, why.name, url), detailList([
    [say(answer.verdict === "error" ? "error" : "rule"), causeText(answer)],
    [say("before"), earlier ? `${verdictText(earlier.verdict)} · ${causeText(earlier)}` : ""],
    [say("beats"), ...(why.beats ?? []).map(causeText)],
    [say("group"), answer.reason === "html-body" ? "" : groupSentence(why)],
    ["Crawl-delay", why.crawlDelay],
    ["Content-Signal", why.contentSignal],
    [say("disputed"), isDisputed ? why.dialects.map(({ dialect, verdict }) => `${dialect}: ${say(verdict)}`).join(" · ") : ""],
    [say("note"), ...(why.hints ?? [])],
  ])];
}
