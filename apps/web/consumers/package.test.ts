// The packed npm package, with the manual's example, in Node, a browser, TypeScript and Vite.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { launch } from "../tools/chromium.js";
import { serve } from "../tools/server.js";
import { createProject, modules, snippet } from "./project.js";

const project = createProject();

function run(program: string, ...words: string[]): string {
    return execFileSync(program, words, { cwd: project, encoding: "utf8", stdio: "pipe" }).trim();
}

function write(name: string, text: string): void {
    writeFileSync(join(project, name), text);
}

const example = snippet("docs/web.md", "loadAshfall()");
const script = '<script type="module" src="example.js"></script>';
write("package.json", '{"type": "module"}');
write("example.js", example);
write("index.html", script);
const tarball = run("npm", "pack", "--silent", resolve("apps/web"));
run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
const printed = run("node", "example.js");

const browser = await launch();
after(() => browser.close());

/** The first thing that a page logs, or the first error that it throws. */
async function outputOf(url: string): Promise<string> {
    const page = await browser.newPage();
    const output = Promise.race([
        page.waitForEvent("console", (message) => message.type() === "log").then((m) => m.text()),
        page.waitForEvent("pageerror").then(String),
    ]);
    await page.goto(url);
    return output.finally(() => page.close());
}

async function servedOutputOf(folder: string, page: string): Promise<string> {
    const { server, url } = await serve(folder, 0);
    return outputOf(url + page).finally(() => server.close());
}

test("the example runs the same in Node and in a browser with no bundler", async () => {
    assert.match(printed, /^\d+ cells of wood are left in a 640×360 picture$/);
    const imports = { ashfall: "./node_modules/ashfall/dist/index.js" };
    write(
        "plain.html",
        `<script type="importmap">${JSON.stringify({ imports })}</script>${script}`,
    );
    assert.equal(await servedOutputOf(project, "plain.html"), printed);
});

for (const [name, folder] of Object.entries({
    "TypeScript 5.6": modules,
    "the TypeScript that builds it": resolve("apps/web/node_modules"),
})) {
    test(`the typings compile with ${name}`, () => {
        const uses = "new ImageData(world.paint().data, 1, 1);\nnew Blob([world.save()]);\n";
        const misuse = "// @ts-expect-error: bytes are not `any`\nworld.save().trim();\n";
        write("typed.ts", example + uses + misuse);
        const options = "--strict --noEmit --module nodenext --target es2022".split(" ");
        run("node", join(folder, "typescript/bin/tsc"), ...options, "typed.ts");
    });
}

for (const version of [6, 7]) {
    const vite = join(modules, `vite${version}/bin/vite.js`);

    test(`the example runs under the dev server of Vite ${version}`, async (t) => {
        const server = spawn("node", [vite, "--force", "--host", "127.0.0.1"], { cwd: project });
        const ended = once(server, "exit");
        t.after(() => (server.kill(), ended));
        let url: string | undefined;
        for await (const line of createInterface(server.stdout))
            if ((url = /http:\S+/.exec(stripVTControlCharacters(line))?.[0])) break;
        assert.equal(await outputOf(url ?? assert.fail("Vite did not start")), printed);
    });

    test(`the example runs as Vite ${version} builds it`, async () => {
        // Vite 6 builds for browsers without top-level await by default.
        run("node", vite, "build", ...(version === 6 ? ["--target", "es2022"] : []));
        assert.equal(await servedOutputOf(join(project, "dist"), ""), printed);
    });
}

test("the package and the site carry the license of everything that is compiled in", () => {
    const notices = readFileSync(join(project, "node_modules/ashfall/dist/LICENSES.txt"), "utf8");
    assert.equal(readFileSync("build/web/LICENSES.txt", "utf8"), notices);
    const holders = ["Ashfall", "Kirill Simonov", "PNG Reference Library Authors"];
    for (const holder of [...holders, "Mark Adler", "Yann Collet", "Rich Felker"])
        assert.match(notices, new RegExp(`(Copyright|\\(C\\)) ?.*${holder}`));
});
