// Ashfall for JavaScript. docs/web.md is the guide.
export type {
    Body,
    BodyCopy,
    Character,
    Joint,
    JointOptions,
    JointTraits,
    Light,
    Place,
    Shot,
} from "./actors.js";
export type { Filter } from "./bases.js";
export type { Ashfall, SceneOptions } from "./engine.js";
export { loadAshfall } from "./engine.js";
export { AshfallError } from "./error.js";
export type { Fire, FireOptions } from "./fire.js";
export type { IdRef, MaterialRef, Options } from "./marshal.js";
export type { Material, Materials } from "./materials.js";
export type * as C from "./native.js";
export {
    AIR,
    NO_MATERIAL,
    SANDBOX_CLIP_FPS,
    SANDBOX_MAX_FILE,
    SANDBOX_MAX_SAVE,
    TICKS_PER_SECOND,
} from "./native.js";
export type { Picture } from "./picture.js";
export type { Autosave, Item, Mark, Modifiers, News, ResumeOptions, Sandbox } from "./sandbox.js";
export { loadSandbox } from "./sandbox.js";
export type { Scene } from "./scene.js";
export type { Shape } from "./shapes.js";
export { circle, line, rect, stamp } from "./shapes.js";
export type { Command, Snapshot, World, WorldOptions } from "./world.js";
