module.exports = { ...require('./cycle_a') };
