// Usage: node browse.mjs TOOLS SITE STEPS
// Opens a site from file:// in headless Chromium, takes the steps (a JSON array), and prints what it saw.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [tools, site, steps] = process.argv.slice(2);
const { chromium } = createRequire(`${tools}/`)("playwright-core");
const root = pathToFileURL(`${site}/`).href;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  timeout: 300_000,
});
const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
page.setDefaultTimeout(120_000);

const seen = { problems: [] };
page.on("request", (request) => request.url().startsWith(root) || seen.problems.push(`request: ${request.url()}`));
page.on("requestfailed", (request) => seen.problems.push(`failed: ${request.url()}`));
page.on("pageerror", (error) => seen.problems.push(`error: ${error.message}`));
page.on("console", (message) => message.type() === "error" && seen.problems.push(`console: ${message.text()}`));

const actions = {
  open: (path) => page.goto(root + path),
  size: (width, height) => page.setViewportSize({ width, height }),
  dark: () => page.emulateMedia({ colorScheme: "dark" }),
  click: (selector) => page.locator(selector).first().click(),
  type: (text) => page.keyboard.type(text),
  fill: (selector, text) => page.fill(selector, text),
  press: (key) => page.keyboard.press(key),
  wait: (selector) => page.locator(selector).first().waitFor(),
  arrive: (path) => page.waitForURL(root + path),
  screenshot: (path) => page.screenshot({ path }),
  texts: async (name, selector) => {
    seen[name] = await page.locator(selector).filter({ visible: true }).allInnerTexts();
  },
  overflow: async (name) => {
    seen[name] = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  },
};

try {
  for (const [action, ...values] of JSON.parse(steps)) {
    await actions[action](...values);
  }
} finally {
  await browser.close();
}
console.log(JSON.stringify(seen));
