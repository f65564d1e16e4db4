// The page: a thin shell around the sandbox. It asks for a frame only when the sandbox wants one
// or there has been input, so a paused or hidden page does nothing at all.
import type { C, Sandbox } from "../api/index.js";
import { loadSandbox } from "../api/index.js";
import { Choices } from "./choices.js";
import { Controls } from "./controls.js";
import { Dialogs } from "./dialogs.js";
import { element, make } from "./dom.js";
import { Editor } from "./editor.js";
import { chooseFiles, exportFile, listenForFiles } from "./files.js";
import { addIcons } from "./icons.js";
import { listenToInput } from "./input.js";
import { NewWorld } from "./new-world.js";
import { exportClip, openLink, prepareLink } from "./share.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";
import { MyWorlds } from "./worlds.js";

/** For a longer wait than this, a timer takes over from the display's frames. */
const FRAME_MS = 20;

const INPUT_EVENTS = [
    ...["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerout", "wheel"],
    ...["gesturechange", "keydown", "keyup", "click", "input", "change", "blur", "hashchange"],
];

function showFatalError(advice: string, error: unknown): void {
    document.body.classList.add("loading", "stopped");
    element("notice").replaceChildren(make("p", {}, advice), make("small", {}, String(error)));
}

function toggleFullScreen(): void {
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}

class Page {
    readonly #stage: Stage;
    readonly #controls: Controls;
    readonly #choices: Choices;
    readonly #dialogs: Dialogs;
    readonly #store: Store;
    readonly #myWorlds: MyWorlds;
    readonly #newWorld: NewWorld;
    readonly #editor: Editor;
    #isFrameRequested = false;
    #timer = 0;

    constructor(private readonly box: Sandbox) {
        this.#stage = new Stage(box, this.#wake);
        this.#controls = new Controls(box);
        this.#choices = new Choices(box, this.#wake);
        this.#dialogs = new Dialogs(box);
        this.#store = new Store(box);
        this.#myWorlds = new MyWorlds(box, this.#store, this.#wake);
        this.#newWorld = new NewWorld(box);
        this.#editor = new Editor(box, this.#wake);
    }

    async start(): Promise<void> {
        await this.#store.start();
        openLink(this.box);
        addEventListener("hashchange", () => openLink(this.box));
        listenToInput(this.box);
        listenForFiles(this.box, this.#wake);
        // These come after the sandbox has had the event, and while a browser still allows a
        // download or the full screen.
        for (const type of INPUT_EVENTS) addEventListener(type, () => this.#afterInput());
        document.addEventListener("visibilitychange", () => this.#setVisible(!document.hidden));
        addEventListener("pagehide", () => {
            this.#setVisible(false);
            this.#store.rescue();
        });
        addEventListener("pageshow", () => this.#setVisible(!document.hidden));
        document.body.classList.toggle("windowed", !document.fullscreenEnabled);
        document.body.classList.remove("loading");
        this.#setVisible(!document.hidden);
    }

    readonly #wake = (): void => {
        if (this.#isFrameRequested || document.body.classList.contains("loading")) return;
        this.#isFrameRequested = true;
        requestAnimationFrame((now) => {
            this.#isFrameRequested = false;
            this.#frame(now);
        });
    };

    #frame(now: number): void {
        try {
            const news = this.box.frame(now);
            if (news.autosaveDue) void this.#store.write().then(this.#wake);
            if (news.newLists) this.#choices.relist();
            if (Object.values(news).includes(true)) {
                this.#stage.show(news.newPicture);
                this.#controls.refresh();
                this.#choices.refresh();
                this.#newWorld.refresh();
            }
        } catch (error) {
            return showFatalError(
                "Ashfall has stopped. Reload the page to go on from the autosave.",
                error,
            );
        }
        const { wait } = this.box;
        clearTimeout(this.#timer);
        if (wait <= FRAME_MS) this.#wake();
        else if (wait < Infinity) this.#timer = window.setTimeout(this.#wake, wait - FRAME_MS);
    }

    /** A hidden page gets no more frames from the browser, so its last one is run here. */
    #setVisible(visible: boolean): void {
        this.box.setVisible(visible);
        if (visible) this.#wake();
        else this.#frame(performance.now());
    }

    #afterInput(): void {
        const requests: Partial<Record<C.SandboxAction, () => void>> = {
            open: chooseFiles,
            save: () => exportFile(this.box, "save"),
            exportPicture: () => exportFile(this.box, "picture"),
            exportReplay: () => exportFile(this.box, "replay"),
            search: () => this.#choices.startSearch(),
            gallery: () => this.#dialogs.showGallery(),
            myWorlds: () => this.#myWorlds.show(),
            help: () => this.#dialogs.open("help"),
            newWorld: () => this.#dialogs.open("new-world"),
            share: () => {
                prepareLink(this.box);
                this.#dialogs.open("share");
            },
            exportClip: () => {
                this.#dialogs.open("clip");
                void exportClip(this.box).then(this.#wake);
            },
            editMaterials: () => {
                this.#choices.expand(false);
                this.#editor.toggle();
            },
            fullScreen: toggleFullScreen,
        };
        const request = this.box.takeRequest();
        if (request) requests[request]?.();
        this.#wake();
    }
}

addIcons();
try {
    await new Page(await loadSandbox("sandbox.wasm")).start();
} catch (error) {
    showFatalError("Ashfall could not start. It needs a browser from 2024 or later.", error);
}
