export function cronParser(): typeof import("cron-parser");
export function picomatch(): typeof import("picomatch");
export function re2(): typeof import("re2js", { with: { "resolution-mode": "import" }});
export function yaml(): typeof import("yaml");
