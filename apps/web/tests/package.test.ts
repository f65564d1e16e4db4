import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch } from "../tools/chromium.js";
import { serve } from "../tools/server.js";

const outside = mkdtempSync(join(tmpdir(), "ashfall-"));

function run(program: string, ...words: string[]): string {
    return execFileSync(program, words, { cwd: outside, encoding: "utf8", stdio: "pipe" }).trim();
}

before(() => {
    const tarball = run("npm", "pack", "--silent", resolve("apps/web"));
    writeFileSync(join(outside, "package.json"), '{"type": "module"}');
    run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
    const example = /```js\n(.*?)```/s.exec(readFileSync("docs/web.md", "utf8"))?.[1] ?? "";
    writeFileSync(join(outside, "example.ts"), example);
    run("tsc", "--strict", "--module", "nodenext", "--target", "es2022", "example.ts");
});

after(() => rmSync(outside, { recursive: true }));

test("the manual's example compiles against the package, and runs the same in Node and a browser", async (t) => {
    const printed = run("node", "example.js");
    assert.match(printed, /^\d+ cells of wood are left in a 640×360 picture$/);

    const imports = JSON.stringify({
        imports: { ashfall: "./node_modules/ashfall/dist/index.js" },
    });
    const html = `<script type="importmap">${imports}</script><script type="module" src="example.js"></script>`;
    writeFileSync(join(outside, "index.html"), html);
    const [{ server, url }, browser] = await Promise.all([serve(outside, 0), launch()]);
    t.after(() => browser.close().finally(() => server.close()));
    const page = await browser.newPage();
    const logged = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(url);
    assert.equal((await logged).text(), printed);
});

test("the whole site is at most 500 kB gzipped", (t) => {
    const sizes = readdirSync("build/web").map(
        (file) => gzipSync(readFileSync(`build/web/${file}`)).length,
    );
    const size = sizes.reduce((sum, each) => sum + each);
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= 500_000);
});
