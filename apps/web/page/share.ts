// Passing a world on: as a link that holds it, or as a video of its last seconds.
import type { Sandbox } from "../api/index.js";
import { SANDBOX_CLIP_FPS } from "../api/index.js";
import { byId, contextOf, element, make, putPicture } from "./dom.js";
import { download } from "./files.js";

/** Chat apps cut or refuse a message that is longer. */
const CHAT_CHARACTERS = 2000;

const VIDEO_SIDE = 1280;
const VIDEO_BITS = 8_000_000;

/** Fills in the dialog with a link to what is on the stage, or with why there is none. */
export function prepareLink(box: Sandbox): void {
    const [field, copy, note] = [byId("link", HTMLInputElement), element("copy"), element("note")];
    const end = box.link();
    field.value = end && new URL(end, location.href).href;
    field.onfocus = () => field.select();
    field.hidden = !end;
    copy.hidden = !end || !isSecureContext;
    copy.textContent = "Copy link";
    copy.onclick = () =>
        navigator.clipboard.writeText(field.value).then(
            () => (copy.textContent = "Copied"),
            () => field.focus(), // The browser forbids it, so the player copies by hand.
        );
    const size = `${Math.ceil(end.length / 1000)} kB`;
    note.textContent = !end
        ? box.getText("message")
        : end.length > CHAT_CHARACTERS
          ? `The whole world is in this link, and nothing is uploaded. At ${size} it suits an ` +
            "email or a page. If a chat app cuts it short, send the saved file."
          : "This link opens the scene from its start. Change the world, and it holds that instead.";
    note.classList.toggle("failed", !end);
    box.setText("message", "");
}

/** The link then leaves the address, so that a reload goes on from the autosave. */
export function openLink(box: Sandbox): void {
    if (!/^#(world|scene)=/.test(location.hash)) return;
    box.openLink(location.hash);
    history.replaceState(null, "", location.pathname + location.search);
}

/** Plays the clip on a canvas, which is all that a browser's recorder can take it from. */
async function record(box: Sandbox, isWanted: () => boolean): Promise<Blob> {
    const [cells, canvas] = [make("canvas"), byId("clip-picture", HTMLCanvasElement)];
    const show = (index: number): void => {
        const frame = box.clipFrame(index);
        if (frame) putPicture(cells, frame);
    };
    show(0);
    // An even scale keeps cells in line with the 2×2 blocks in which video stores color.
    const scale = 2 * Math.max(1, Math.floor(VIDEO_SIDE / 2 / Math.max(cells.width, cells.height)));
    [canvas.width, canvas.height] = [cells.width * scale, cells.height * scale];
    const context = contextOf(canvas, false);
    context.imageSmoothingEnabled = false;
    const mp4 = "video/mp4;codecs=avc1";
    const mimeType = MediaRecorder.isTypeSupported(mp4) ? mp4 : "video/webm";
    const stream = canvas.captureStream();
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: VIDEO_BITS });
    const video = new Promise<Blob>((resolve) => {
        recorder.ondataavailable = ({ data }) => resolve(data);
    });
    recorder.start();
    const [count, progress] = [box.get("clipFrames"), byId("clip-progress", HTMLProgressElement)];
    for (let index = 0, due = performance.now(); index < count && isWanted(); index++) {
        show(index);
        context.drawImage(cells, 0, 0, canvas.width, canvas.height);
        progress.value = (index + 1) / count;
        due += 1000 / SANDBOX_CLIP_FPS;
        await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
        await new Promise(requestAnimationFrame);
    }
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
    return video;
}

/** Closing its dialog cancels it. */
export async function exportClip(box: Sandbox): Promise<void> {
    const [dialog, wasPaused] = [byId("clip", HTMLDialogElement), box.get("paused")];
    box.set("paused", true);
    try {
        const video = await record(box, () => dialog.open);
        if (!dialog.open) return;
        if (!video.size) throw new Error("this browser recorded nothing");
        download(`${box.getText("title")}.${video.type.includes("mp4") ? "mp4" : "webm"}`, video);
    } catch (error) {
        box.reportError(`The clip cannot be made: ${(error as Error).message}`);
    } finally {
        dialog.close();
        box.set("paused", wasPaused);
    }
}
