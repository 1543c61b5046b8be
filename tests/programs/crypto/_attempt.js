// Prints what an action gives, or what it throws.
module.exports = function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};
