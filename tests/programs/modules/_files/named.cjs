exports.named = 1; exports.default = 2; Object.assign(exports, { hidden: 3 });
