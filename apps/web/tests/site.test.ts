import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

test("the whole site is at most 600 kB gzipped", (t) => {
    const sizes = readdirSync("build/web").map(
        (file) => gzipSync(readFileSync(`build/web/${file}`)).length,
    );
    const size = sizes.reduce((sum, each) => sum + each);
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= 600_000);
});
