// How the behaviour of Node's APIs differs between releases. Which APIs each release has is in ../surface, and the
// loop's differences are in sim/loop/node_profile.cpp.

export const major = binding('process').major();

export const profile = {
  warnsOfNegativeAndNaNDelays: major >= 24,
};
