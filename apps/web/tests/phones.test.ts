import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { eventually, PHONE, Player } from "./player.js";

async function edges(page: Page, selector: string): Promise<number[]> {
    const box = await page.locator(selector).boundingBox();
    assert.ok(box, `${selector} is not shown`);
    return [box.y, box.x + box.width, box.y + box.height, box.x];
}

test("on a small phone", async (t) => {
    const [width, height] = [375, 553];
    const player = await Player.arrive(t, { ...PHONE, viewport: { width, height } });
    const { page } = player;
    const tap = (name: string): Promise<void> =>
        page.getByRole("button", { name, exact: true }).tap();
    await tap("Pause");

    await t.test("the world fills the stage, which the walk buttons are outside of", async () => {
        const fills = async (share: number): Promise<void> => {
            const [top = 0, , bottom = 0] = await edges(page, "#stage");
            const [above = 0, right = 0, below = 0, left = 0] = await edges(page, "#picture");
            assert.ok(above <= top + 1 && below >= bottom - 1 && left <= 0 && right >= width);
            assert.ok(bottom - top > height * share);
        };
        await fills(0.6);
        await tap("Walk");
        await eventually(() => fills(0.5));
        const [top = 0] = await edges(page, "[aria-label=Dive]");
        assert.ok(top >= ((await edges(page, "#stage"))[2] ?? Infinity));
        await tap("Walk");
        assert.ok(await page.locator("#pad").isHidden());
    });

    await t.test("an arrow leads to the tools that are off the screen", async () => {
        const [top = 0] = await edges(page, "#tools.more-after:not(.more-before)");
        await page.touchscreen.tap(width - 10, top + 30);
        await page.waitForSelector("#tools.more-before");
    });

    await t.test("a search knows everyday words, and ends when its box is hidden", async () => {
        await tap("All materials");
        const words = { bomb: /TNT/, explodes: /Gunpowder/, flammable: /Wood/, rock: /Stone/ };
        const more = { steel: /Metal|Steel/, magma: /Lava/, sulphur: /Sulfur/ };
        for (const [word, found] of Object.entries({ ...words, ...more })) {
            await page.fill("#search", word);
            await player.sees("#materials", found);
        }
        await page.getByRole("radio", { name: "Sulfur", exact: true }).tap();
        await player.sees("#materials", /Water/);
    });

    await t.test("the thermal view has a legend that fits", async () => {
        await page.keyboard.press("v");
        await player.sees("#legend", /°C/);
        const [, right = Infinity, , left = -1] = await edges(page, "#legend li:last-child");
        assert.ok(left >= 0 && right <= width);
    });

    await t.test("on its side it has a search, and help for fingers clear of a notch", async () => {
        await page.setViewportSize({ width: 740, height: 360 });
        const session = await page.context().newCDPSession(page);
        const insets = { top: 20, right: 48, bottom: 22, left: 48 };
        await session.send("Emulation.setSafeAreaInsetsOverride", { insets });
        assert.ok(await page.locator("#search").isVisible());
        const isClear = async (sheet: string): Promise<void> => {
            const [top = 0, right = 0, bottom = 0, left = 0] = await edges(page, sheet);
            assert.ok(top >= 20 && right <= 740 - 48 && bottom <= 360 - 22 && left >= 48);
        };
        await tap("Menu");
        await isClear("#menu");
        await tap("How to play");
        await isClear("#help");
        assert.match(await page.innerText("#help"), /Two fingers/);
        assert.doesNotMatch(await page.innerText("#help"), /Ctrl/);
    });
});
