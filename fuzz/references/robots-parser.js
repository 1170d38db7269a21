// Answers robots-diff with npm's robots-parser: robots-parser.js [version]
"use strict";

const readline = require("node:readline");

// The package declares a default export, but exports the function itself.
const robotsParser = /** @type {typeof import("robots-parser").default} */ (/** @type {unknown} */ (require("robots-parser")));

/**
 * @param {{robots: string, agent: string, url: string}} question
 * @returns {{allowed: boolean} | {error: string}}
 */
function answer({ robots, agent, url }) {
  try {
    // The library only judges URLs of the site that the file came from.
    const location = new URL("/robots.txt", url).href;
    const allowed = robotsParser(location, Buffer.from(robots, "base64").toString()).isAllowed(url, agent);
    return allowed === undefined ? { error: "the URL is not valid for this file" } : { allowed };
  } catch (error) {
    return { error: String(error) };
  }
}

if (process.argv.includes("version")) {
  console.log("robots-parser", require("robots-parser/package.json").version);
} else {
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  });
}
