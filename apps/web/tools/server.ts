import { readFile } from "node:fs/promises";
import type { Server } from "node:http";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, posix } from "node:path";

const types: Record<string, string | undefined> = {
    ".html": "text/html",
    ".txt": "text/plain",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
};

/** Serves a folder to this machine alone, as any static host would. Port 0 takes a free one. */
export async function serve(
    folder: string,
    port: number,
): Promise<{ server: Server; url: string }> {
    const server = createServer((request, response) => {
        const [asked = ""] = (request.url ?? "").split("?");
        const path = posix.join("/", asked.replaceAll("\\", "/")).replace(/\/$/, "/index.html");
        const headers = { "content-type": types[extname(path)] ?? "application/octet-stream" };
        readFile(join(folder, path)).then(
            (bytes) => response.writeHead(200, headers).end(bytes),
            () => response.writeHead(404).end(),
        );
    });
    await new Promise<void>((resolve, reject) => {
        server.once("error", reject).listen(port, "127.0.0.1", resolve);
    });
    return { server, url: `http://localhost:${(server.address() as AddressInfo).port}/` };
}
