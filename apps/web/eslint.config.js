import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
    property,
    message: "Names from users' files must stay text.",
}));

export default defineConfig(
    globalIgnores(["**/dist", "**/api/native*.ts"]),
    js.configs.recommended,
    { languageOptions: { globals: { WebAssembly: "readonly" } } },
    {
        files: ["**/*.ts"],
        extends: [ts.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            "no-restricted-properties": ["error", ...markup],
            "@typescript-eslint/no-confusing-void-expression": "off",
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
            "@typescript-eslint/no-floating-promises": [
                "error",
                {
                    allowForKnownSafeCalls: [
                        { from: "package", package: "node:test", name: "test" },
                    ],
                },
            ],
        },
    },
);
