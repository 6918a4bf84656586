// Start-up is most of a run, and most runs need none of these. The evaluator is synchronous, so they are required.
function once(load) {
  let library;
  return () => (library ??= load());
}

exports.cronParser = once(() => require("cron-parser"));
exports.picomatch = once(() => require("picomatch"));
exports.re2 = once(() => require("re2js"));
exports.yaml = once(() => require("yaml"));
