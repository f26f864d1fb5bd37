// Usage: node browse.mjs TOOLS SITE STEPS
// Opens a site in headless Chromium, takes the steps (a JSON array), and prints what it saw. The site is read from
// file://, or from the address in SITE_URL.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [tools, site, steps] = process.argv.slice(2);
const { chromium } = createRequire(`${tools}/`)("playwright-core");
const root = process.env.SITE_URL || pathToFileURL(`${site}/`).href;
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

const held = [];
/** Waits until the page has stood still for some frames. */
const rest = () =>
  page.evaluate(async () => {
    for (let [still, last] = [0, -1]; still < 25; [still, last] = [last === scrollY ? still + 1 : 0, scrollY]) {
      await new Promise(requestAnimationFrame);
    }
  });

const actions = {
  reload: () => page.reload(),
  back: () => page.goBack(),
  forward: () => page.goForward(),
  wheel: async (pixels) => {
    await page.mouse.move(800, 500);
    await page.mouse.wheel(0, pixels);
    await rest();
  },
  // As the browser's own setting does.
  textSize: async (standard) =>
    (await page.context().newCDPSession(page)).send("Page.setFontSizes", { fontSizes: { standard, fixed: standard } }),
  // Keeps requests for a file waiting, until `release` answers them with this script or with the file.
  hold: (file) => page.route(root + file, (route) => held.push(route)),
  release: async (body) => {
    await Promise.all(held.splice(0).map((route) => (body === undefined ? route.continue() : route.fulfill({ body }))));
    await page.unrouteAll();
  },
  search: async (name, text) => {
    await page.fill("#search", text);
    await page.locator("#search-status", { hasNotText: "loading" }).waitFor();
    seen[name] = await page.$$eval("#results a", (rows) => rows.map((row) => row.getAttribute("href")));
  },
  title: async (name) => {
    seen[name] = await page.title();
  },
  focused: async (name) => {
    seen[name] = await page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
  },
  // Whether a reader sees the start of the element: it is in the window, opaque, and under nothing else.
  inView: async (name, selector) => {
    await rest();
    const element = page.locator(selector).filter({ visible: true }).first();
    seen[name] = await element.evaluate((element) => {
      const { left, top } = element.getBoundingClientRect();
      return (
        element.contains(document.elementFromPoint(left + 8, top + 8)) && getComputedStyle(element).opacity === "1"
      );
    });
  },
  // What a reader would copy from each block of code, and the file that the page says to put it in.
  blocks: async (name) => {
    seen[name] = await page
      .locator("main pre")
      .filter({ visible: true })
      .evaluateAll((blocks) =>
        blocks.map((block) => ({
          code: block.firstElementChild.textContent,
          file: block.previousElementSibling.querySelector(".file")?.textContent ?? null,
        })),
      );
  },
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
  // Also of what is too far down to be laid out yet.
  contents: async (name, selector) => {
    seen[name] = await page.locator(selector).allTextContents();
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
