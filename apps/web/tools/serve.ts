// serve.js FOLDER [PORT]: on that port, or else on 8000 or any that is free.
import process from "node:process";
import { serve } from "./server.js";

const [folder = ".", port] = process.argv.slice(2);
try {
    const { url } = await (port === undefined
        ? serve(folder, 8000).catch(() => serve(folder, 0))
        : serve(folder, Number(port)));
    console.log(`The sandbox is at ${url} until you press Ctrl+C.`);
} catch (error) {
    console.error(`Cannot serve on port "${port ?? ""}": ${(error as Error).message}`);
    process.exitCode = 1;
}
