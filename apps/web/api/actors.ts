// What the things in a world have beyond their generated methods.
import { refuse } from "./error.js";
import type { MaterialRef, Options } from "./marshal.js";
import { merge } from "./marshal.js";
import {
    BodyMethods,
    CharacterMethods,
    JointMethods,
    LightMethods,
    ShotMethods,
} from "./native-actors.js";
import * as native from "./native.js";

export interface Place {
    x: number;
    y: number;
}

/** All of a body, as plain data that `structuredClone` and IndexedDB can keep. */
export type BodyCopy = native.BodyDef & { at: Place };

/** A joint's traits. Giving `motor` turns the motor on, and `lower` or `upper` the limits. */
export type JointTraits = Options<native.JointTraits>;

export interface JointOptions extends JointTraits {
    /** The other body. Without one, it is joined to the world. */
    to?: Body;
    /** A rope's or spring's other end, or a place on a slider's line. */
    end?: Place;
    length?: number;
    /** Makes a rope of cells, which collides, burns and can be cut. */
    material?: MaterialRef;
}

function switchedOn(traits: JointTraits): JointTraits {
    return {
        ...(traits.motor !== undefined && { hasMotor: true }),
        ...((traits.lower ?? traits.upper) !== undefined && { hasLimits: true }),
        ...traits,
    };
}

/** Giving `gravityScale` turns it on. */
export function bodyTraits(traits: Options<native.BodyTraits> = {}): Options<native.BodyTraits> {
    return { ...(traits.gravityScale !== undefined && { hasGravityScale: true }), ...traits };
}

export class Joint extends JointMethods {
    tune(changes: JointTraits): void {
        const { traits } = this.c.jointGet(this.world.handle, this.id);
        this.c.jointTune(this.world.handle, this.id, merge(traits, switchedOn(changes)));
    }
}

export class Body extends BodyMethods {
    /** Its cells with their colors, damage and heat, and its motion, for `World.pasteBody`. */
    copy(): BodyCopy {
        const { x, y, name } = this.info ?? refuse("there is no such body");
        const { width, height } = this.c.bodyCopy(this.world.handle, this.id, 0, 0).shape;
        const stored = new Uint8Array(width * height * native.storedCell.size);
        const colors = new Uint8Array(width * height * native.color.size);
        const def = this.c.bodyCopy(this.world.handle, this.id, stored, colors);
        return { ...def, name, stored, colors: def.colors ? colors : 0, at: { x, y } };
    }

    /** Adds to its velocity. A push at a point also spins it. */
    push(vx: number, vy: number, at?: Place): void {
        if (at) this.c.bodyPushAt(this.world.handle, this.id, vx, vy, at.x, at.y);
        else this.c.bodyPush(this.world.handle, this.id, vx, vy);
    }

    /** Sets its velocity and spin. */
    drive(vx: number, vy: number, spin = 0): void {
        this.c.bodyDrive(this.world.handle, this.id, vx, vy, spin);
    }

    /** Moves its center of mass at once. */
    place(x: number, y: number, angle = this.info?.angle ?? 0): void {
        this.c.bodyPlace(this.world.handle, this.id, x, y, angle);
    }

    tune(changes: Options<native.BodyTraits>): void {
        const { traits } = this.c.bodyGet(this.world.handle, this.id);
        this.c.bodyTune(this.world.handle, this.id, merge(traits, bodyTraits(changes)));
    }

    /** Makes a joint of any kind at a place. */
    join(kind: native.JointKind, at: Place, options: JointOptions = {}): Joint {
        const { c, world } = this;
        const { to, end = at, length, material, ...traits } = options;
        const def = merge(c.defaultJointDef(kind, this.id, to?.id ?? 0, at.x, at.y), {
            otherX: end.x,
            otherY: end.y,
            length,
            material,
            traits: switchedOn(traits),
        });
        return new Joint(c, world, c.jointCreate(world.handle, def));
    }

    /** Pins it to another body, or else to the world. */
    hinge({ x, y }: Place, other?: Body): Joint {
        const id = this.c.hingeCreate(this.world.handle, this.id, other?.id ?? 0, x, y);
        return new Joint(this.c, this.world, id);
    }

    /** Ties it to another body, or else to the world. Length 0 is the present distance. */
    rope(from: Place, to: Place, other?: Body, length = 0): Joint {
        const { c, world } = this;
        const end = [other?.id ?? 0, to.x, to.y] as const;
        return new Joint(
            c,
            world,
            c.ropeCreate(world.handle, this.id, from.x, from.y, ...end, length),
        );
    }
}

export class Character extends CharacterMethods {}

export class Shot extends ShotMethods {}

export class Light extends LightMethods {}
