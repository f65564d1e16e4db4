import { merge } from "./marshal.js";
import { Owned } from "./runtime.js";
import type { WorldOptions } from "./world.js";
import { World } from "./world.js";

/** A scene never changes, and any number of worlds can start from it. */
export class Scene extends Owned<"scene"> {
    get about(): string {
        return this.c.sceneAbout(this.handle);
    }

    /** How long it is meant to run, if it says. */
    get ticks(): number | undefined {
        const ticks = this.c.sceneTicks(this.handle);
        return ticks < 0 ? undefined : ticks;
    }

    /** The options override the scene's own. */
    start(options: Omit<WorldOptions, "materials"> = {}): World {
        const def = merge(this.c.sceneWorldDef(this.handle), options);
        return new World(this.runtime, this.c.sceneStart(this.handle, def));
    }

    protected release(): void {
        this.c.sceneDestroy(this.handle);
    }
}
