exports.early = 1; exports.seen = require('./cycle_b'); exports.late = 2;
