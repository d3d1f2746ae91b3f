const {recommended} = require("@eslint/js").configs;

module.exports = [
    recommended,
    {rules: {eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error"}},
    // tsc knows the browser's names, and checks the pages' scripts for any others.
    {files: ["lib/**", "cli/**"], rules: {"no-undef": "off"}},
    {
        files: ["tests/**", "ports/**", ".ci/**"],
        languageOptions: {
            sourceType: "commonjs",
            globals: Object.fromEntries(["Buffer", "WebAssembly", "URL", "console", "process", "__dirname", "document", "window", "getComputedStyle"].map(name => [name, "readonly"])),
        },
    },
];
